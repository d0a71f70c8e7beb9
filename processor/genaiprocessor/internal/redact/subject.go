package redact

// Role is the function of a value in a GenAI call.
type Role uint8

const (
	// RoleNone is anything that is not content. It is never truncated to the limits for content.
	RoleNone Role = iota
	// RoleContent is a prompt, a completion, a tool's arguments or a raw request, in any vendor's copy.
	RoleContent
	// RoleResult is a tool's result: content, of which headers_only keeps the status and headers.
	RoleResult
)

// Roles identifies the content of one span or log record.
type Roles interface {
	GetAttributeRole(key string) Role
	GetEventAttributeRole(event, key string) Role
	GetBodyRole() Role
}

// Subject is the earlier stages' classification of a span or log record.
type Subject struct {
	// IsToolCall is true if the content is a tool's arguments and result, and not a model's messages.
	IsToolCall bool
	// Roles is nil for telemetry that is not GenAI. It must stay valid until EndBatch.
	Roles Roles
}

// roleFunc returns the role of an attribute. It is nil if no attribute is content.
type roleFunc func(key string) Role

func (s Subject) getAttributeRoles() roleFunc {
	if s.Roles == nil {
		return nil
	}
	return s.Roles.GetAttributeRole
}

func (s Subject) getEventRoles(event string) roleFunc {
	if s.Roles == nil {
		return nil
	}
	return func(key string) Role { return s.Roles.GetEventAttributeRole(event, key) }
}

func (s Subject) getBodyRole() Role {
	if s.Roles == nil {
		return RoleNone
	}
	return s.Roles.GetBodyRole()
}
