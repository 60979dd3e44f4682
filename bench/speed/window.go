package main

func window() {}
