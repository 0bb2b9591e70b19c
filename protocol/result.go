package protocol

// An Envelope holds the fields of every result. A method's own fields stand
// beside them in the same JSON object.
type Envelope struct {
	OK    bool   `json:"ok"`
	Error *Error `json:"error,omitempty"`
	// Pages lists the agent's own tabs, the tab addressed and the user's active tab.
	Pages []Page `json:"pages"`
	// Skills lists the packs that match an open page or the page addressed.
	Skills []SkillHint `json:"skills"`
}

// A Page is an open tab.
type Page struct {
	// Tab is unique across browsers and never reused.
	Tab    int    `json:"tab"`
	URL    string `json:"url"`
	Title  string `json:"title"`
	Active bool   `json:"active"`
	// Browser names the profile that holds the tab.
	Browser string `json:"browser,omitempty"`
	// Workspace is empty for the user's own tabs.
	Workspace string `json:"workspace,omitempty"`
}

// A SkillHint points an agent to a pack that is worth reading.
type SkillHint struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Path is the pack's SKILL.md on disk.
	Path string `json:"path"`
}
