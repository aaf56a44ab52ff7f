package constraints

// programRules are the rules for the words of an Input section.
var programRules = map[string][]form{
	// Which line is meant.
	"LEAD": {
		"then|finally|lastly|afterwards|specifically|also|and|further|,|;|:|—", "next ,", "after that|this|it|them",
		"for|in UNIT", "this is followed by", "follow|follows|come|comes|go", "there is|follow|follows",
		"you is", "followed by",
	},
	"ORDINAL": {
		"FIRST", "second|third|fourth|fifth|sixth|last|final|next|following|single|one|subsequent|sole|lone|" +
			"another|unique", "2|3|4|5 -? nd|rd|th", "( BOUND ) -? th|st|nd|rd",
	},
	"FIRST": {"first and? last|single?", "1 -? st"},
	"NTH":   {"NAME -? th"},
	"AHEAD": {"next|following|subsequent|last|remaining|these|those|exactly"},
	"WHERE": {
		"of|in|for description? of? NTH? UNIT description|data?", "of description",
		"of|in standard? data|file|stdin? file?",
	},
	"UNIT": {"TEST", "query|queries|set|game|scenario|request|question|block"},
	"TEST": {"testcase|testcases|case|cases|test|tests"},
	"HAS": {
		",? that|which? has|gives|give|lists|holds|features|provides|with|shows :?", ",? there is :?",
		",? you is :?", "is", "describes|describe|specifies|specify|represents|represent|denotes|defines",
		"starts|begins with",
	},
	"THEM": {"of them|which", "of|among these|those|following|next? lines", "such|following|next? line|row"},

	"LINES": {"AMOUNT more? lines|rows", "BOUND line"},
	"GIVEN_AS": {
		"is described|given|represented|specified? by|as|with|on|in ONE_LINE?", "has ONE_LINE?", "is",
		"starts|begins with",
	},
	"ONE_LINE": {"exactly|just? one|single|separate? line HAS?"},

	// Sentences that are no constraint.
	"ABOUT_MANY": {"multiple|several|many|NAME", "one or more|several"},
	"IDLE":       {"follow|follows|is|as|below|in|data|this|problem|file|test|,|:|one|per|line|by|after|another"},
	"PREAMBLE": {
		"additional? constraint|constraints on|in|for? :",
		"also|additionally|similarly|moreover|furthermore|and|where|,|:", "in test",
		"in addition", "note that", "here", "that is", "in other words", "it is known that",
	},
	// The start of a sentence whose rest says what something means.
	"OPENER": {
		"where|here|that? is? ,? MEANT", "assume|consider? that? WORD is numbered|indexed|enumerated",
		"WORD WORD? of|in WORD is numbered|indexed",
		"this|it|which means|indicates|denotes", "consider|assume WORD WORD? numbered|indexed",
	},
	"MEANT": {
		"NTH of? these? WORD? NAME? ,? MEANS", "ORDINAL WORD? NAME? MEANS", "PARTS? NAME MORE_NAMES... MEANS",
		"this|these|those WORD WORD? MEANS",
	},
	"MORE_NAMES": {",? and NAME", ", NAME"},
	"MEANS": {
		"is|—|-|:|denotes|denote|represents|represent|means|mean|describes|describe|shows|indicates|corresponds|" +
			"determines|specifies|defines|gives",
		"stands for",
	},

	// Words of a gloss that look like a constraint, and are none.
	"HARMLESS": {
		"numbered|indexed|enumerated|numerated by|with? integers|numbers? starting? from BOUND to BOUND",
		"numbered|indexed starting? from|with BOUND",
		"0|1 - based|indexed", "( BOUND ) - th", "PERMUTATION", "in decimal notation?", "without leading zeros|zeroes",
		"NAME is? equal|equals to? WORD", "in format",
	},

	// Claims.
	"INDEXES": {
		"BOUND <|<= $i|$j OTHER_INDEX? <|<= BOUND", "$i != $j", "$j != $k", "$i|$j from BOUND to BOUND",
		"$i = 1 , 2? ,? … ,? BOUND",
		"$i|$j OTHER_INDEX? such that INDEXES",
	},
	"OTHER_INDEX": {",|<|and|!= $j"},
	"PERMUTATION": {"permutation|permutations NAME? OF_RANGE?"},
	"OF_RANGE": {
		"of NAME? integers|numbers|elements? from? 0|1 to|through BOUND",
		"of integers|numbers? (|[|{? 0? ,? 1 , 2? ,? … ,? BOUND )|]|}?",
	},
	"PAIR":        {"( NAME , NAME MORE_NAMES... )"},
	"INDEX":       {"$i|$j", "( $i , $j )"},
	"HOW_MANY":    {"AT_MOST|AT_LEAST? AMOUNT"},
	"MORE_QUOTED": {",? or QUOTED", ", QUOTED"},
	"OCCURRENCES": {
		"there is exactly one MARK MORE_MARKS... IN_TEXT?", "there is HOW_MANY MARK IN_TEXT?",
		"of? MARK MORE_MARKS... occurs|occur|appears|appear|exists exactly|AT_MOST|AT_LEAST once IN_TEXT?",
		"HOW_MANY of NAME is QUOTED",
	},
	"MARK":       {"character|letter|cell|square? QUOTED", "cell|square represented|marked as|by|with QUOTED"},
	"MORE_MARKS": {",|and and? exactly? one? MARK"},
	"IN_TEXT":    {"in|among whole? grid|string|NAME"},
	"OPERATION":  {"query|queries|event|events|operation|operations"},
	"KIND":       {"type|kind|format"},
	"KIND_WORD":  {"KIND|of|in|first|second|third|fourth|1|2|3|4|-|and|or"},
	// Words that can be left out wherever they stand.
	"BY_THE_WAY": {"*? ( BARS_MEAN )", ",? where|here? BARS_MEAN", "( without quotes )"},
	"BARS_MEAN":  {"| NAME | —? is|denotes|means? length of string? NAME .?"},
	"ROWS_DIFFER": {
		"of? these? BOUND? points|pairs|triples|cells|segments|positions? PAIR? is unique|different",
		"PAIR != PAIR", "NAME != NAME or NAME != NAME",
		"no two? points|pairs|cells|segments coincide", "no two points|pairs|cells|segments is same|equal",
	},

	"PROPERTY": {"even|odd|unique|different|positive"},

	// Graphs.
	"GRAPH": {
		"these|this|those|resulting|described? undirected? BOUND? graph|edges|roads|structure|they|it NAME? IN_GRAPH?",
		"these? VERTEX and EDGE", "$G",
	},
	"GRAPH_SIZE": {"with BOUND VERTEX and BOUND EDGE"},
	"IN_GRAPH":   {"in|of this? graph|testcase|country|data?"},
	"EDGE":       {"edge|edges|road|roads"},
	"VERTEX": {
		"vertex|vertices|city|cities|node|nodes|town|towns|point|station|junction|intersection|intersections",
	},
	"LOOPS":   {"loops|loop"},
	"REPEATS": {"multiple|parallel|duplicate|repeated EDGE", "multi -? edges", "multiedges"},
	"NOR":     {",? and|or|nor /? or? no?"},
	"WITHOUT": {"there is no", "GRAPH? has no|neither", "GRAPH? does|do not has any?", "no"},
	"ANY_TWO": {"any? two|pair of? unique|different? VERTEX"},
	"AT_MOST_ONE_EDGE": {
		"there is AT_MOST one EDGE between|connecting ANY_TWO", "between ANY_TWO ,? there is AT_MOST one EDGE",
		"ANY_TWO is connected by|with AT_MOST one EDGE",
		"for ANY_TWO ,? there is AT_MOST one EDGE between|connecting them",
	},
	"REACHABLE": {
		"CAN reach|get|travel to? any? VERTEX from any? other|another VERTEX|one? BY_EDGES?",
		"CAN reach|get|travel from any? VERTEX to any? other|another VERTEX|one? BY_EDGES?",
		"CAN travel between ANY_TWO BY_EDGES?", "from any? VERTEX CAN reach any? other VERTEX? BY_EDGES?",
		"any? VERTEX is reachable from any? other VERTEX|one? BY_EDGES?",
		"there is|exists path between ANY_TWO",
	},
	"CAN":      {"it is possible to", "you|one can"},
	"BY_EDGES": {",? by|using|via|along|moving along|by? these|existing|some? number? of? EDGE"},

	// What a line holds.
	"AMOUNT": {"exactly|just? COUNT", "exactly? BOUND"},
	"COUNT":  {"one|single|two|three|four|five|six|seven|eight", "pair|pairs of"},
	"HOLDER": {"array|sequence|list|permutation|set NAME? of|has|:|—"},

	// Subjects in words.
	"PARTS":     {"value|values|element|elements|number|numbers|integer|integers|character|characters|letters"},
	"THING":     {"TEXT", "NUMBER", "it|they|them"},
	"TEXT":      {"ALL_TEXTS", "NTH? string|word|character|characters|symbol|symbols|letter|letters"},
	"ALL_TEXTS": {"strings|words|lines"},
	"NUMBER":    {"NTH? number|numbers|integer|integers|element|elements|value|values|array|sequence"},
	"OF_THING":  {"of|in this|these? string|strings|array|sequence|line|lines|list|grid|testcase"},
	"OVER_TESTS": {
		",? specified? over|across|for|in|among|amongst|of|from|through|on|by|overall BOUND? TESTS OF_TEST? ,?",
		",? over|across testcase ,?", ",? in|for one|single? file ,?", ",? in one|single ,", ",? for data? in test ,?",
		",? in one|single? test ,?",
	},
	"TESTS":   {"testcases|cases|tests|queries|games|sets|scenarios|inputs"},
	"OF_TEST": {"in|of|within|for one|single|any? test|file", "in|of one|single?"},
}
