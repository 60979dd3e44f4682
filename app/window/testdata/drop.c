// Drops a list of URIs on a window, as a file manager does. Usage: drop WINDOW LIST
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

#define ATOM(name) XInternAtom(display, name, False)

int main(int count, char **args) {
	Display *display = XOpenDisplay(NULL);
	if (count != 3 || !display)
		return 1;
	Window target = atol(args[1]), self = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
	XSetSelectionOwner(display, ATOM("XdndSelection"), self, CurrentTime);
	XEvent enter = {.xclient = {.type = ClientMessage, .window = target, .message_type = ATOM("XdndEnter"), .format = 32, .data.l = {self, 5 << 24, ATOM("text/uri-list")}}};
	XEvent drop = {.xclient = {.type = ClientMessage, .window = target, .message_type = ATOM("XdndDrop"), .format = 32, .data.l = {self}}};
	XSendEvent(display, target, False, 0, &enter);
	XSendEvent(display, target, False, 0, &drop);
	for (XEvent event;;) {
		XNextEvent(display, &event);
		if (event.type == ClientMessage)
			return 0;
		if (event.type != SelectionRequest)
			continue;
		XSelectionRequestEvent *asked = &event.xselectionrequest;
		XChangeProperty(display, target, asked->property, asked->target, 8, PropModeReplace, (unsigned char *)args[2], strlen(args[2]));
		XEvent answer = {.xselection = {.type = SelectionNotify, .requestor = target, .selection = asked->selection, .target = asked->target, .property = asked->property}};
		XSendEvent(display, target, False, 0, &answer);
	}
}
