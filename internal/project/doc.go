// Package project holds the tests of the project as a whole: its layers, its platforms and its manual.
package project
