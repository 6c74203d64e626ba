package reference

import (
	"regexp"
	"slices"
)

// maxLead is how many bytes of a description may stand before a field's facts and the opener of its fields.
const maxLead = 320

// A parted description has a lead, and a rest that follows the field's facts and fields.
type parted struct{ Lead, Rest prose }

// Parted keeps long prose from pushing a field's facts and fields out of sight.
func (f *field) Parted() parted {
	d, hasOpener := f.Description, f.Fields != nil || f.Type.ID != ""
	if f.Facts == nil && !hasOpener {
		return parted{Lead: d}
	}
	count, size := 0, 0
	for i := range d {
		if size += len(d[i : i+1].text()); size > maxLead && (hasOpener || count > 0) {
			break
		}
		// A paragraph stays with the list or the code that it leads up to.
		if i+1 == len(d) || d[i+1].Line != nil {
			count = i + 1
		}
	}
	if count == 0 && d != nil {
		if first, others := firstSentence(d[0].Line); first != nil {
			return parted{prose{{Line: first}}, append(prose{{Line: others}}, d[1:]...)}
		}
	}
	return parted{d[:count], d[count:]}
}

var sentenceEnd = regexp.MustCompile(`[\pL\d)"]{2}\.( +)\p{Lu}`)

// firstSentence splits a line after its first sentence. first is nil unless that sentence is short, and more follows.
func firstSentence(l line) (first, others line) {
	size := 0
	for i, s := range l {
		if m := sentenceEnd.FindStringSubmatchIndex(s.Text); m != nil && !s.IsCode && s.Href == "" && size+m[2] <= maxLead {
			return append(slices.Clip(l[:i]), span{Text: s.Text[:m[2]]}), append(line{{Text: s.Text[m[3]:]}}, l[i+1:]...)
		}
		size += len(s.Text)
	}
	return nil, l
}
