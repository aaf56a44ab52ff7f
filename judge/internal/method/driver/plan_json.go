package driver

import (
	"encoding/json"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// These types are a method.Plan as the driver of an interpreted language reads it.
type (
	jsonPlan struct {
		Owner       string         `json:"owner"`
		Constructor jsonFunction   `json:"constructor"`
		Functions   []jsonFunction `json:"functions"`
		Kinds       []jsonKind     `json:"kinds"`
	}
	jsonFunction struct {
		Name string `json:"name"`
		Then string `json:"then"`
		// Links has the position, the kind and the depth of each parameter that takes nodes.
		Links [][3]int `json:"links"`
		// BigInts has the position of each parameter that takes those of JavaScript.
		BigInts []int  `json:"bigInts,omitempty"`
		Returns string `json:"returns,omitempty"` // as the source spells it
	}
	jsonKind struct {
		Name     signature.Scalar `json:"name"`
		Fields   []string         `json:"fields"`
		Roles    []string         `json:"roles"`
		Supplied bool             `json:"supplied"`
	}
)

var roleNames = map[method.Role]string{
	method.IntField: "int", method.BoolField: "bool", method.Link: "link", method.Links: "links",
}

func planJSON(plan *method.Plan) string {
	j := jsonPlan{Owner: plan.Class, Constructor: functionJSON(plan.Constructor, plan), Kinds: []jsonKind{}}
	for _, f := range plan.Functions {
		j.Functions = append(j.Functions, functionJSON(f, plan))
	}
	for _, k := range plan.Kinds {
		kind := jsonKind{Name: k.Name, Supplied: k.Supplied}
		for _, f := range k.Fields {
			kind.Fields, kind.Roles = append(kind.Fields, f.Name), append(kind.Roles, roleNames[f.Role])
		}
		j.Kinds = append(j.Kinds, kind)
	}
	encoded, _ := json.Marshal(j) // strings and numbers cannot fail
	return string(encoded)
}

func functionJSON(f method.Function, plan *method.Plan) jsonFunction {
	j := jsonFunction{Name: f.Name, Links: [][3]int{}, Returns: f.Returns().Spelling}
	if f.Then != nil {
		j.Then = f.Then.Name
	}
	for i, p := range f.Params {
		if kind := plan.KindOf(p.Type.Scalar); kind >= 0 {
			j.Links = append(j.Links, [3]int{i, kind, p.Type.Depth})
		}
		if strings.Contains(strings.ToLower(p.Type.Spelling), "bigint") {
			j.BigInts = append(j.BigInts, i)
		}
	}
	return j
}
