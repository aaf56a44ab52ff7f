cache_size: 40KiB
languages:
  toy:
    extensions: .toy
    compile: toycc {source} {out}/main
    run: sh {out}/main
