package main

import "testing"

func TestDeriveFailsWhenUpstreamsTextChanges(t *testing.T) {
	if got, err := derive("a b a", edit{"a", "c"}); got != "c b c" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := derive("a b", edit{"a", "c"}, edit{"gone", "d"}); err == nil {
		t.Error("an edit that matches nothing passed")
	}
}
