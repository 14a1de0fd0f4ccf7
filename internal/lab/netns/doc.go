// Package netns runs a process in a network namespace that has only loopback.
package netns
