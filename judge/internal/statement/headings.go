package statement

import (
	"cmp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
)

// A topic is what a section of a statement is about.
type topic int

const (
	legend        topic = iota // also whatever has a heading that is not known
	inputOrSample              // a bare "Input", until its place shows which it is
	outputOrSample
	inputFormat
	outputFormat
	sampleInput
	sampleOutput
	sampleTable // the heads of two columns, on one line
	examples
	bounds
	interaction
	remarks
	inputStream // names a file, or standard input
	outputStream
	siteMatter // no part of the problem, such as its solution or its source
)

func (t topic) isInput() bool {
	return t == inputOrSample || t == inputFormat || t == sampleInput || t == inputStream
}

func (t topic) isOutput() bool {
	return t == outputOrSample || t == outputFormat || t == sampleOutput || t == outputStream
}

// A headingRow lists the headings of one topic, with "|" between them.
type headingRow struct {
	topic   topic
	foreign bool
	words   string
}

const inEnglish, translated = false, true

// knownHeadings is in English, Russian, Ukrainian, Japanese, Chinese, Korean, Spanish, Portuguese, French, German,
// Polish, Swedish, Romanian and Vietnamese. Letter case, spaces, numbers and colons do not matter.
var knownHeadings = rule.Table([]headingRow{
	{legend, inEnglish, "problem statement|statement|description|problem description|background"},
	{legend, translated, "условие|問題文|問題|题目描述|題目描述|问题描述|题目背景|描述|문제"},
	{inputOrSample, inEnglish, "input|input data|stdin"},
	{inputOrSample, translated,
		"входные данные|исходные данные|ввод|стандартный ввод|вхідні дані|入力|输入|輸入|输入数据|입력|" +
			"entrada|entrée|eingabe|wejście|indata|date de intrare|dữ liệu vào|đầu vào"},
	{outputOrSample, inEnglish, "output|output data|stdout|expected output"},
	{outputOrSample, translated,
		"выходные данные|результат|вывод|стандартный вывод|вихідні дані|出力|输出|輸出|输出数据|출력|" +
			"salida|saída|sortie|ausgabe|wyjście|utdata|date de ieșire|dữ liệu ra|đầu ra"},
	{inputFormat, inEnglish,
		"input format|input specification|input description|the input|input and output|inputs"},
	{inputFormat, translated, "формат входных данных|формат ввода|формат входного файла|入力形式|输入格式|输入描述|輸入格式|輸入說明"},
	{outputFormat, inEnglish, "output format|output specification|output description|the output|outputs"},
	{outputFormat, translated,
		"формат выходных данных|формат вывода|формат выходного файла|出力形式|输出格式|输出描述|輸出格式|輸出說明"},
	{sampleInput, inEnglish,
		"sample input|example input|input sample|input example|input for sample|input for example|" +
			"sample inputs|input samples"},
	{sampleInput, translated,
		"пример ввода|пример входных данных|入力例|サンプル入力|样例输入|输入样例|示例输入|範例輸入|輸入範例|예제 입력|" +
			"ejemplo de entrada|entrada de ejemplo|exemplo de entrada|exemplos de entrada|exemple d'entrée|" +
			"beispieleingabe|przykładowe wejście|dla danych wejściowych|exempel-indata"},
	{sampleOutput, inEnglish,
		"sample output|example output|output sample|output example|output for sample|output for example|" +
			"output for sample input|output for the sample input|output for example input|" +
			"sample output for input|output for the example input|output for the sample|sample outputs|output samples"},
	{sampleOutput, translated,
		"пример вывода|пример выходных данных|出力例|サンプル出力|样例输出|输出样例|示例输出|範例輸出|輸出範例|예제 출력|" +
			"ejemplo de salida|salida de ejemplo|exemplo de saída|exemplos de saída|exemple de sortie|" +
			"beispielausgabe|przykładowe wyjście|poprawnym wynikiem jest|exempel-utdata"},
	{examples, inEnglish,
		"example|examples|sample|samples|example test|example tests|sample test|sample tests|sample test(s)|" +
			"example case|example cases|sample case|sample cases|sample test case|sample test cases"},
	{examples, translated,
		"пример|примеры|приклад|приклади|入出力例|サンプル|样例|示例|输入输出样例|範例|예제|ejemplo|ejemplos|exemplo|" +
			"exemplos|exemple|exemples|beispiel|beispiele|przykład|przykłady|exempel|exemplu|ví dụ"},
	{bounds, inEnglish, "constraints|constraint|input constraints"},
	{bounds, translated,
		"ограничения|обмеження|制約|数据范围|数据规模与约定|제한|restricciones|restrições|contraintes|ograniczenia"},
	{interaction, inEnglish, "interaction|interaction protocol|sample interaction"},
	{interaction, translated, "протокол взаимодействия|交互格式|交互方式"},
	{remarks, inEnglish,
		"explanation|sample explanation|example explanation|explanation for sample|explanation of sample|" +
			"explanation for sample output|note|notes|sample note|example note|hint|hints|scoring|subtasks|" +
			"follow up|follow-up|input details|output details|output explanation|explanation of the sample"},
	{remarks, translated,
		"примечание|примечания|пояснение|система оценки|注記|部分点|配点|样例解释|样例说明|提示|说明|说明/提示|힌트|노트|" +
			"explicación|explicação|wyjaśnienie|giải thích"},
	{siteMatter, inEnglish, "solution|solutions|source|language|source code|submit|editorial|problem credits"},
	{siteMatter, translated, "解法|来源|출처"},
}, func(rows []headingRow) map[string]heading {
	known := map[string]heading{}
	for _, row := range rows {
		for words := range strings.SplitSeq(row.words, "|") {
			known[strings.ReplaceAll(words, " ", "")] = heading{topic: row.topic, foreign: row.foreign}
		}
	}
	return known
})

// A heading is a line that names a topic.
type heading struct {
	topic   topic
	foreign bool   // in another language than English
	number  string // of a sample
	aside   string // what stands in brackets, such as a file's name
	rest    string // what follows a colon
}

// headingParts has five groups: the words, a number, what is in brackets, the last words of
// the Japanese "output for input 1", and what follows a colon.
var headingParts = lazy.Regexp(`(?i)^[\s#*_【\[]*(\pL[\pL '/-]*?(?:\(s\))?)\s*[#№]?(\p{Nd}*)\s*` +
	`(?:\(([^()]*)\))?\s*(?:copy|скопировать|复制|복사)*[\s*_】\]]*(?:に対する(出力例)\s*)?(?:[:：][\s*]*(?:copy$)?(.*))?$`)

var sideBySide = lazy.Regexp(`(?i)^\s*sample input\s*\d*\s+sample output\s*\d*\s*$`)

// headingOf reads a line as a known heading.
func headingOf(line string) (h heading, ok bool) {
	const longest = 100
	if isNumbers(line) || len(line) > longest && !strings.ContainsAny(line[:longest], ":：") {
		return h, false
	}
	if sideBySide().MatchString(head(line)) {
		return heading{topic: sampleTable}, true
	}
	m := headingParts().FindStringSubmatch(head(line))
	if m == nil {
		return h, false
	}
	h, ok = knownHeadings()[strings.ToLower(strings.ReplaceAll(cmp.Or(m[4], m[1]), " ", ""))]
	h.number, h.aside, h.rest = m[2], m[3], m[5]+line[len(head(line)):]
	return h, ok
}

func isRemarkHeading(line string) bool {
	h, _ := headingOf(line)
	return h.topic == remarks || h.topic == bounds || h.topic == siteMatter
}
