// Package browser is the few things that all code for the web page needs of JavaScript. Other builds have only a Yield that does nothing.
package browser
