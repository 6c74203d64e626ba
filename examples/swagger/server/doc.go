// Package server Model hosting API.
//
// Deploys machine-learning models as pods, and reports on them.
//
//	Schemes: https
//	BasePath: /hosting/api/v1
//	Version: 1.0.0
//
//	Consumes:
//	- application/json
//
//	Produces:
//	- application/json
//
//	Security:
//	- token:
//
//	SecurityDefinitions:
//	token:
//	  type: apiKey
//	  name: Authorization
//	  in: header
//
// swagger:meta
package server
