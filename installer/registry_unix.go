//go:build unix

package installer

func userRegistry() registry { return nil }
