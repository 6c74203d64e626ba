// Package meta defines the apimachinery types that the plugins refer to.
package meta
