package service

func seeingMethods() []*method { return nil }
