// Package openapi holds the definitions of every API group, and of all that they refer to.
package openapi
