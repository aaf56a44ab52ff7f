package input_test

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"

	"cpjudge/judge/input"
)

func ExampleDescription() {
	var d input.Description
	for _, field := range []string{"n:5..100", "s[n]:[ab]"} {
		if err := d.AddLine(field); err != nil {
			log.Fatal(err)
		}
	}
	data, _, err := d.Generate(rand.New(rand.NewPCG(1, 2)), input.Size{Length: 50, Magnitude: 50})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Validate(data, false))

	endsInB := func(data []byte) (bool, error) { return bytes.HasSuffix(data, []byte("b\n")), nil }
	smallest, err := d.Shrink([]byte("8\nbabbabab\n"), endsInB)
	fmt.Printf("%q %v\n", smallest, err)
	// Output:
	// <nil>
	// "5\naaaab\n" <nil>
}
