package browser

// NumberOf returns the number of the tab that a browser knows by id, or 0 if it has closed.
func (h *Hub) NumberOf(b *Browser, id int) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if tab := h.byID[tabID{b, id}]; tab != nil {
		return tab.Number
	}
	return 0
}
