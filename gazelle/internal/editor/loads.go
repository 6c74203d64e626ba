package editor

import (
	"strings"

	bzl "github.com/bazelbuild/buildtools/build"
)

// removeUnusedLoads stops loading the kinds of the rules that have gone. Gazelle does so only for the kinds that
// it knows, and not for a user's macro.
func (e *Editor) removeUnusedLoads() {
	used := e.usedSymbols(nil)
	for _, load := range e.file.Loads {
		for _, symbol := range load.Symbols() {
			if !used[symbol] && e.kinds[symbol] {
				load.Remove(symbol)
			}
		}
		if load.IsEmpty() {
			load.Delete()
		}
	}
	e.file.Sync()
}

// anticipateLoads takes the comments of the symbols that Gazelle will stop loading, and records the loads that
// it will delete. Those are the unused ones, any second load of one file, and those that map_kind takes from another.
func (e *Editor) anticipateLoads(leaving map[bzl.Expr]bool) {
	used, loaded := e.usedSymbols(leaving), map[string]bool{}
	for _, expr := range e.file.File.Stmt {
		load, ok := expr.(*bzl.LoadStmt)
		if !ok {
			continue
		}
		stays := false
		for i, symbol := range load.To {
			mapped := e.config.KindMap[symbol.Name]
			moves := loaded[load.Module.Value] || mapped.KindName == symbol.Name && mapped.KindLoad != load.Module.Value
			if e.isManaged(symbol.Name) && (!used[symbol.Name] || moves) {
				takeComments(symbol, nil)
				takeComments(load.From[i], nil)
			} else {
				stays = true
			}
		}
		if loaded[load.Module.Value] = true; !stays {
			leaving[load] = true
		}
	}
}

// isManaged reports whether Gazelle may add and remove the load of a symbol: a kind of rule in this file, or
// one of Go's, proto's or ours.
func (e *Editor) isManaged(symbol string) bool {
	return e.kinds[symbol] || strings.HasPrefix(symbol, "go_") || strings.HasPrefix(symbol, "kube_") || symbol == "proto_library"
}

// usedSymbols returns the names in the statements that aren't loads, and aren't leaving.
func (e *Editor) usedSymbols(leaving map[bzl.Expr]bool) map[string]bool {
	used := map[string]bool{}
	for _, expr := range e.file.File.Stmt {
		if _, isLoad := expr.(*bzl.LoadStmt); !isLoad && !leaving[expr] {
			bzl.Walk(expr, func(e bzl.Expr, _ []bzl.Expr) {
				if id, ok := e.(*bzl.Ident); ok {
					used[id.Name] = true
				}
			})
		}
	}
	return used
}
