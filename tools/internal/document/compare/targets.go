package compare

import (
	"cmp"
	"slices"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// A Target is a rule whose outputs are compared, at one revision.
type Target struct {
	Label string
	Files []string
	// HoldsCRDs is false for a document.
	HoldsCRDs bool
	// Feeders holds the labels of the kube_crds and sets that lead to a set.
	Feeders []string
	// IsWrittenBack is true if it has copies, and so ships even if it feeds a set.
	IsWrittenBack bool
	// IsExtra is true if the user didn't ask for it. It is compared only with a target that isn't.
	IsExtra bool
}

// Shipped leaves out the targets that only feed a set.
func Shipped(targets []Target) []Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool {
		return !t.IsWrittenBack && slices.ContainsFunc(targets, func(set Target) bool { return set.isFedBy(t) && (t.IsExtra || !set.IsExtra) })
	})
}

func (t Target) isFedBy(other Target) bool { return slices.Contains(t.Feeders, other.Label) }

// In reports whether some targets have one with the same label, and the same sort of output.
func (t Target) In(targets []Target) bool { return slices.ContainsFunc(targets, t.is) }

func (t Target) is(other Target) bool {
	return t.Label == other.Label && t.HoldsCRDs == other.HoldsCRDs
}

// Targets compares what two revisions ship.
func Targets(before, after []Target) (Report, error) {
	documents, err := documentTargets(before, after)
	if err != nil {
		return nil, err
	}
	old, err := readCRDs(before)
	if err != nil {
		return nil, err
	}
	now, err := readCRDs(Shipped(after))
	if err != nil {
		return nil, err
	}
	shipped := Shipped(before)
	feeders := slices.DeleteFunc(slices.Clone(old), func(h *holder) bool { return h.In(shipped) })
	crds, err := crdTargets(slices.DeleteFunc(old, func(h *holder) bool { return !h.In(shipped) }), feeders, now)
	return Join(documents, crds), err
}

// Skipped returns the report on a target that only one revision builds, so that nobody takes it for unchanged.
func Skipped(label string) Report {
	return Report{{Level: Look, Place: Place{Kind: label}, What: "target", Message: "the target isn't compared: at one revision it is manual, or for another platform"}}
}

// documentTargets compares each document with itself, and those that are gone with those that are new, so that a
// renamed one is no change.
func documentTargets(before, after []Target) (all Report, err error) {
	pairs := make([][2][]string, 1)
	for _, t := range before {
		if i := slices.IndexFunc(after, t.is); i >= 0 && !t.HoldsCRDs {
			pairs = append(pairs, [2][]string{t.Files, after[i].Files})
		} else if !t.HoldsCRDs {
			pairs[0][0] = append(pairs[0][0], t.Files...)
		}
	}
	for _, t := range after {
		if !t.HoldsCRDs && !t.In(before) {
			pairs[0][1] = append(pairs[0][1], t.Files...)
		}
	}
	for _, pair := range pairs {
		report, err := Files(pair[0], pair[1])
		if err != nil {
			return nil, err
		}
		all = append(all, report...)
	}
	return all, nil
}

// A groupKind names a CRD.
type groupKind [2]string

// A holder is a target with its CRDs.
type holder struct {
	Target
	crds map[groupKind][]*api.CRD
}

func readCRDs(targets []Target) ([]*holder, error) {
	return parallel.Map(slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !t.HoldsCRDs }), func(t Target) (*holder, error) {
		a, err := api.Read(t.Files...)
		if err != nil {
			return nil, err
		}
		h := &holder{t, map[groupKind][]*api.CRD{}}
		for _, crd := range a.CRDs {
			id := groupKind{crd.Group, crd.Kind}
			h.crds[id] = append(h.crds[id], crd)
		}
		return h, nil
	})
}

func holds(holders []*holder, label string, id groupKind) bool {
	return slices.ContainsFunc(holders, func(h *holder) bool { return h.Label == label && h.crds[id] != nil })
}

// heirs returns the targets that ship a CRD in the place of an old one.
func (old *holder) heirs(id groupKind, before, after []*holder) []*holder {
	stays := slices.ContainsFunc(after, func(h *holder) bool { return h.Label == old.Label })
	kept := holds(after, old.Label, id)
	return slices.DeleteFunc(slices.Clone(after), func(h *holder) bool {
		switch {
		case h.crds[id] == nil:
			return true
		case kept:
			return h.Label != old.Label
		case stays && old.isFedBy(h.Target):
			return true // a set has dropped it, and what is left ships nowhere
		}
		// Another variant of the CRD, such as a minimal one, is no heir.
		return holds(before, h.Label, id) && !h.isFedBy(old.Target)
	})
}

// forebear returns the old feeder that a target now ships a CRD from: the target itself, or else its nearest feeder.
func (h *holder) forebear(id groupKind, feeders []*holder) (nearest *holder) {
	for _, old := range feeders {
		if old.crds[id] != nil && old.Label == h.Label {
			return old
		} else if old.crds[id] != nil && h.isFedBy(old.Target) && (nearest == nil || old.isFedBy(nearest.Target)) {
			nearest = old
		}
	}
	return nearest
}

// crdTargets follows each CRD by itself, since sets gather them from several targets, and several may ship one.
// before and after hold what ships, and feeders what only fed a set before.
func crdTargets(before, feeders, after []*holder) (all Report, err error) {
	none := &holder{Target: Target{IsExtra: true}}
	pairs, inherited := map[[2]*holder][]groupKind{}, map[*holder]map[groupKind]bool{}
	for _, h := range after {
		inherited[h] = map[groupKind]bool{}
	}
	for _, old := range before {
		for id := range old.crds {
			heirs := old.heirs(id, before, after)
			for _, h := range heirs {
				inherited[h][id] = true
			}
			if len(heirs) == 0 {
				heirs = []*holder{none}
			}
			for _, h := range heirs {
				pairs[[2]*holder{old, h}] = append(pairs[[2]*holder{old, h}], id)
			}
		}
	}
	for _, h := range after {
		for id := range h.crds {
			if pair := [2]*holder{cmp.Or(h.forebear(id, feeders), none), h}; !inherited[h][id] {
				pairs[pair] = append(pairs[pair], id)
			}
		}
	}
	for _, old := range slices.Concat(before, feeders, []*holder{none}) {
		for _, h := range append(after, none) {
			if ids := pairs[[2]*holder{old, h}]; ids != nil && (!old.IsExtra || !h.IsExtra) {
				report, err := APIs(old.only(ids), h.only(ids))
				if err != nil {
					return nil, err
				}
				all = append(all, report...)
			}
		}
	}
	return all, nil
}

func (h *holder) only(ids []groupKind) *api.API {
	var crds []*api.CRD
	for _, id := range ids {
		crds = append(crds, h.crds[id]...)
	}
	return api.Of(crds)
}
