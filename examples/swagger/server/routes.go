package server

import (
	"encoding/json"
	"net/http"
	"sync"

	"example.com/hosting/deployments"
	"example.com/hosting/terms"
)

// swagger:parameters readDeployment putDeployment
type nameParameter struct {
	// The deployment's name.
	//
	// in: path
	// required: true
	Name string `json:"name"`
}

// swagger:parameters putDeployment
type deploymentParameter struct {
	// in: body
	// required: true
	Body deployments.Deployment
}

// A deployment.
//
// swagger:response deployment
type deploymentResponse struct {
	// in: body
	Body deployments.Deployment
}

// The request failed.
//
// swagger:response failure
type failureResponse struct {
	// in: body
	Body struct {
		// What went wrong.
		Message string `json:"message"`
	}
}

// New returns the service, which keeps its deployments in memory.
func New() http.Handler {
	s, mux := &service{}, http.NewServeMux()
	mux.HandleFunc("GET /hosting/api/v1/deployments/{name}", s.read)
	mux.HandleFunc("PUT /hosting/api/v1/deployments/{name}", s.put)
	mux.HandleFunc("GET /hosting/api/v1/terms", readTerms)
	return mux
}

type service struct{ deployments sync.Map }

// swagger:route GET /deployments/{name} deployments readDeployment
//
// Reads a deployment.
//
//	Responses:
//	  200: deployment
//	  404: failure
func (s *service) read(w http.ResponseWriter, r *http.Request) {
	if d, ok := s.deployments.Load(nameParameter{r.PathValue("name")}); ok {
		reply(w, http.StatusOK, d.(deploymentResponse).Body)
	} else {
		fail(w, http.StatusNotFound, "no such deployment")
	}
}

// swagger:route PUT /deployments/{name} deployments putDeployment
//
// Creates or replaces a deployment.
//
//	Responses:
//	  200: deployment
//	  400: failure
func (s *service) put(w http.ResponseWriter, r *http.Request) {
	var p deploymentParameter
	if err := json.NewDecoder(r.Body).Decode(&p.Body); err != nil {
		fail(w, http.StatusBadRequest, err.Error())
		return
	}
	s.deployments.Store(nameParameter{r.PathValue("name")}, deploymentResponse(p))
	reply(w, http.StatusOK, p.Body)
}

// swagger:operation GET /terms legal readTerms
//
// Reads the terms of service.
//
// ---
//
//	responses:
//	  "200":
//	    description: The terms.
//	    schema:
//	      $ref: "#/definitions/Terms"
func readTerms(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, terms.Terms{Conditions: terms.Conditions{Text: "No warranty."}})
}

func fail(w http.ResponseWriter, status int, message string) {
	var response failureResponse
	response.Body.Message = message
	reply(w, status, response.Body)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}
