package history

// An Event is one line of a timeline.
type Event struct {
	Seconds float64  `json:"seconds"`
	Act     string   `json:"act" secret:"no"`
	Lane    Lane     `json:"lane"`
	State   Standing `json:"state,omitempty"`
	Text    string   `json:"text"`
	// Object names the object that has changed, if one has.
	Object string `json:"object,omitempty"`
	// Condition is that object's condition which has changed, as Type=Status/Reason.
	Condition string `json:"condition,omitempty" secret:"no"`
	Mark      Mark   `json:"mark,omitempty"`
}

// A Lane is the sort of thing that an event is about.
type Lane string

// The lanes.
const (
	LaneRunner    Lane = "repro"
	LaneNamespace Lane = "namespace"
	LaneResource  Lane = "resource"
	LaneUsage     Lane = "usage"
	LaneConfig    Lane = "config"
	LaneExternal  Lane = "external"
	LaneAPI       Lane = "api"
	LaneCloud     Lane = "cloud"
	LaneProvider  Lane = "provider"
)

// A Standing is how an object stands after an event.
type Standing string

// The standings.
const (
	Present  Standing = "present"
	Deleting Standing = "deleting"
	Failing  Standing = "failing"
	Gone     Standing = "gone"
)

// A Mark picks out a moment that a picture should label.
type Mark string

// The marks.
const (
	Fault   Mark = "fault"
	Restart Mark = "restart"
	Refusal Mark = "refusal"
)
