# The built-in languages, in the format of the user's configuration file.
# Of two that share an extension, the earlier is the default.
languages:
  go:
    extensions: .go
    family: go
    flags: -trimpath -buildvcs=false
    compile: go build {flags} -buildmode=exe -o {out}/main {sources}
    run: "{out}/main"
    version: version
    env: CGO_ENABLED=0 GOTRACEBACK=
    list:
      - go
      - list
      - -deps
      - -buildvcs=false
      - "{flags}"
      - -f
      - >-
        {{if and (not .Standard) (or (not .Module) .Module.Main .Module.Replace (not .Module.Dir))}}{{$dir := .Dir}}
        {{- if ne .ImportPath "command-line-arguments"}}{{println $dir}}{{end}}
        {{- range .GoFiles}}{{printf "%s/%s\n" $dir .}}{{end}}
        {{- range .IgnoredGoFiles}}{{printf "%s/%s\n" $dir .}}{{end}}
        {{- range .SFiles}}{{printf "%s/%s\n" $dir .}}{{end}}
        {{- range .EmbedFiles}}{{printf "%s/%s\n" $dir .}}{{end}}
        {{- with .Module}}{{println .GoMod}}{{end}}{{end}}
      - "{sources}"
    entry: '(?m)^func main\('
    project: go.mod go.sum go.work
    crash: '(?ms)^(panic|fatal error): .*^goroutine \d+ '
    out_of_memory: '(?m)^(fatal error: )?runtime: (out of memory|cannot allocate memory)|^fatal error: out of memory'
    sample: |
      package main
      import "fmt"
      func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }

  cpp:
    extensions: .cpp .cc .cxx .c++ .C
    family: cpp
    flags: -O2 -std={newest} -DONLINE_JUDGE -pipe
    warnings: &warnings -Wreturn-type -Wuninitialized -Wformat
    # Neither of these reports what is undefined but works everywhere: 1 << 31, memcpy of no bytes from null,
    # an array of length 0, an unaligned read.
    checks: &checks >-
      -O1 -g1 -fsanitize=address,bounds,null,return,signed-integer-overflow,integer-divide-by-zero,shift-exponent
      -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS
    debug: &sanitizers >-
      -O0 -g -fsanitize=address,undefined -fno-sanitize=shift-base,nonnull-attribute,vla-bound,alignment
      -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -D_GLIBCXX_DEBUG
    debug_env: &sanitizer_options >-
      ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:handle_abort=1:handle_sigill=1:print_legend=0
      UBSAN_OPTIONS=print_stacktrace=1
    compile: g++ {flags} -iquote . -MD -MF {out}/deps -o {out}/main {sources}
    run: "{out}/main"
    imports: &includes '__has_include\s*\(\s*"([^"\n]+)"' # its family finds each #include
    entry: &main '(?m)^(?:\w+\s+)*main\s*\('
    out_of_memory: "instance of 'std::bad_alloc'|uncaught exception of type std::bad_alloc"
    sample: |
      #include <bits/stdc++.h>
      int main() { long long a, b; std::cin >> a >> b; std::cout << a + b << "\n"; }

  c:
    extensions: .c
    family: c
    flags: -O2 -std=gnu17 -DONLINE_JUDGE -pipe
    warnings: *warnings
    checks: *checks
    debug: *sanitizers
    debug_env: *sanitizer_options
    compile: gcc {flags} -MD -MF {out}/deps -o {out}/main {sources} -lm
    run: "{out}/main"
    imports: *includes
    entry: *main
    sample: |
      #include <stdio.h>
      int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }

  python: &python
    extensions: .py .py3
    family: python
    compile:
      - python3
      - -I
      - -c
      # Given bytes, compile would pass a comment in the wrong encoding, which running does not.
      - &syntax_check |
        import sys, tokenize
        sys.tracebacklimit = 0
        compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec')
      - "{source}"
    run: python3 -B {flags} {source}
    env: PYTHONUNBUFFERED= PYTHONOPTIMIZE= PYTHONINSPECT= PYTHONUTF8=1
    imports: &python_imports '(?m)^\s*(?:from|import)\s+([\w.]+)'
    entry: &python_entry '\b(?:raw_)?input\b|stdin|\b(?:open|read)\s*\(\s*0\b|fileinput|\bargv\b'
    crash: '(?m)^Traceback \(most recent call last\):'
    out_of_memory: '(?m)^MemoryError'
    sample: |
      print(sum(map(int, input().split())))

  pypy:
    <<: *python
    extensions: .py .py3 .pypy
    shebang: pypy3?$
    compile: [pypy3, -I, -c, *syntax_check, "{source}"]
    run: pypy3 -B {flags} {source}
    env: PYTHONUNBUFFERED= PYTHONOPTIMIZE= PYTHONINSPECT= PYTHONUTF8=1 PYPY_GC_NURSERY=4MB

  # Old problem packages have these. Python 3 must not be blamed for them.
  python2:
    extensions: .py .py2
    shebang: python2
    run: python2 -B {flags} {source}
    env: PYTHONUNBUFFERED=
    imports: *python_imports
    entry: *python_entry
    crash: '(?m)^Traceback \(most recent call last\):'
    sample: |
      print sum(map(int, raw_input().split()))

  java:
    extensions: .java
    family: java
    flags: -encoding UTF-8
    compile: >-
      javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
      -proc:none -cp {out} -sourcepath . {flags} -d {out} {sources}
    # A small young generation leaves the heap to large arrays, and a small
    # first heap makes the collector run before garbage counts as memory used.
    run: >-
      java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{memory}k -Xms{memory/4}k -Xmn{memory/16}k -Xss{stack}k
      -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -Djava.io.tmpdir=. -DONLINE_JUDGE=true
      -cp {out} {class}
    version: -version
    entry: '\bvoid\s+main\s*\('
    env: &java_env JAVA_TOOL_OPTIONS= _JAVA_OPTIONS= JDK_JAVA_OPTIONS=
    crash: &java_crash '(?m)^Exception in thread |^Error: (Could not find or load|Main method|LinkageError)'
    out_of_memory: &java_out_of_memory '(?m)^(Exception in thread .*|Caused by: )java\.lang\.OutOfMemoryError'
    sample: |
      public class Sum {
        public static void main(String[] args) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          System.out.println(in.nextInt() + in.nextInt());
        }
      }

  rust:
    extensions: .rs
    family: rust
    flags: -O --edition=2021 --cfg ONLINE_JUDGE
    checks: -C debuginfo=1 -C overflow-checks=on
    debug: -g -C opt-level=0 -C overflow-checks=on -C debug-assertions=on
    debug_env: RUST_BACKTRACE=1 # for an overflow inside the library, as in sum
    compile: rustc {flags} --crate-name main --emit=link,dep-info={out}/deps -o {out}/main {source}
    run: "{out}/main"
    env: RUST_BACKTRACE=
    imports: '(?m)^\s*(?:pub(?:\(\w+\))?\s+)?mod\s+(\w+)\s*;'
    entry: '\bfn\s+main\s*\('
    out_of_memory: '(?m)^memory allocation of \d+ bytes failed'
    sample: |
      fn main() {
          let line = std::io::read_to_string(std::io::stdin()).unwrap();
          println!("{}", line.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
      }

  javascript:
    extensions: .js .mjs .cjs
    family: javascript
    compile: node --check {source}
    run: node --max-old-space-size={memory/1024} --stack-size={stack} {flags} {source}
    env: NODE_OPTIONS= FORCE_COLOR=
    entry: 'stdin|readFileSync|readline|\bargv\b'
    project: package.json
    imports: '(?:require\s*\(|from|import)\s*["''](\.[^"''\n]+)["'']'
    crash: '(?m)^\w*Error\b.*\n    at |^Node\.js v\d'
    out_of_memory: 'JavaScript heap out of memory|Array buffer allocation failed'
    sample: |
      const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
      console.log(a + b);

  kotlin:
    extensions: .kt
    family: kotlin
    compile: >-
      kotlinc -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Djava.io.tmpdir={out}/tmp
      -nowarn -include-runtime -no-reflect {flags} -d {out}/main.jar {sources}
    run: >-
      java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{memory}k -Xms{memory/4}k -Xmn{memory/16}k -Xss{stack}k
      -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -Djava.io.tmpdir=. -DONLINE_JUDGE=true
      -jar {out}/main.jar
    version: -version
    entry: '\bfun\s+main\s*\('
    env: *java_env
    crash: *java_crash
    out_of_memory: *java_out_of_memory
    sample: |
      fun main() = println(readLine()!!.trim().split(" ").map { it.toLong() }.sum())

  csharp: &csharp
    extensions: .cs
    family: mono
    flags: -optimize+ -unsafe -warn:0 -define:ONLINE_JUDGE
    compile: mcs -debug -codepage:utf8 -r:System.Numerics {flags} -out:{out}/main.exe {sources}
    run: mono --debug --gc-params=max-heap-size={memory}k {out}/main.exe
    # Under the user's locale, 0.5 could be printed as 0,5.
    env: LC_ALL=C.UTF-8 MONO_OPTIONS= MONO_ENV_OPTIONS= MONO_GC_PARAMS= MONO_DISABLE_SHARED_AREA=1
    entry: '\bstatic\s[^(){};=]*\bMain\s*\('
    crash: '(?m)^Unhandled [Ee]xception|^Stack overflow'
    out_of_memory: '(?m)^(Unhandled [Ee]xception[.:]\s+| *---> )(System\.)?OutOfMemoryException|^Out of memory\.|^Error: Garbage collector could not allocate'
    sample: |
      class Sum {
        static void Main() {
          var words = System.Console.ReadLine().Split(' ');
          System.Console.WriteLine(long.Parse(words[0]) + long.Parse(words[1]));
        }
      }

  dotnet:
    <<: *csharp
    family: dotnet
    compile: >-
      dotnet {compiler} -nologo -noconfig -debug:embedded @{out}/src/references.rsp {flags}
      -out:{out}/main.dll {sources}
    run: dotnet exec --runtimeconfig {out}/src/runtime.json {out}/main.dll
    # The collector is to run every 16 MiB, before garbage counts as memory used. Keeping
    # code unwritable takes a huge sparse file, which the output limit would not allow.
    env: >-
      DOTNET_GCgen0size=1000000 DOTNET_gcConcurrent=0 DOTNET_GCConserveMemory=5 DOTNET_EnableWriteXorExecute=0
      DOTNET_EnableDiagnostics=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 LC_ALL=C.UTF-8
