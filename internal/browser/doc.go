// Package browser is the few things that all code for the web page needs of JavaScript. It is empty in other builds.
package browser
