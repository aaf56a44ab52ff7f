package stress

import (
	"slices"

	"cpjudge/judge"
	"cpjudge/judge/internal/method/signature"
)

// A description knows only the plain form of a method's arguments. Where the
// site's notation is wanted, an input is plain only while it is made or shrunk.

// chooseNotation settles the form in which the programs, of which some may be nil, get their inputs.
func (s *search) chooseNotation(programs ...*judge.Program) error {
	readsStdin := false
	for _, p := range programs {
		if p != nil {
			s.Result.Notes = append(s.Result.Notes, p.Guesses()...)
			readsStdin = readsStdin || !p.IsMethod()
		}
	}
	s.site = siteSignature(s.spec.Signature, readsStdin)
	return s.prepareDesign()
}

// siteSignature returns a signature that reads the plain form, or nil if inputs are to stay in that form.
func siteSignature(sig *signature.Signature, readsStdin bool) *signature.Signature {
	// Beside a named method, a whole program reads the plain form. Without one, it reads what the examples have.
	if sig == nil || sig.Binding() || sig.Method != "" && readsStdin {
		return nil
	}
	// Numbers alone may stay on one line, so that a saved case suits such a program too.
	if sig.Method != "" && !slices.ContainsFunc(sig.Params, needsNotation) {
		return nil
	}
	wide := *sig
	wide.Params = slices.Clone(sig.Params)
	for i, p := range wide.Params {
		if p.Type.Scalar == signature.Int { // only the examples need be that small
			wide.Params[i].Type.Scalar = signature.Long
		}
	}
	return &wide
}

func needsNotation(p signature.Param) bool {
	return p.Type.Depth > 0 || p.Type.IsText() || p.Type.IsLinked() || p.Type.Scalar == signature.Unknown
}

// asCase returns an input as the programs get it, and as it is shown and saved.
func (s *search) asCase(data []byte) []byte {
	if s.site == nil {
		return data
	}
	written, err := s.inSiteNotation(data)
	if err != nil {
		return data // it is in that notation, or running it will tell why it does not fit
	}
	return written
}

func (s *search) inSiteNotation(data []byte) (lines []byte, _ error) {
	if s.site.Design {
		return s.site.SiteCalls(data, s.callTypes)
	}
	args, err := s.site.Arguments(data)
	for _, arg := range args {
		lines = append(arg.Append(lines, signature.Site), '\n')
	}
	return lines, err
}

// asDescribed returns an input in the form that the description has, and whether the description allows it.
func (s *search) asDescribed(data []byte) ([]byte, bool) {
	if s.spec.Input == nil {
		return data, false
	}
	if s.site != nil {
		if plain, err := s.site.ToPlain(data); err == nil && s.spec.Input.Validate(plain, true) == nil {
			return plain, true
		}
	}
	return data, s.spec.Input.Validate(data, false) == nil
}
