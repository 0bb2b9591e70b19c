package service

func actingMethods() []*method { return nil }
