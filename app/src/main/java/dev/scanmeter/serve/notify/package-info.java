/** What an alert's message says, and how each kind of receiver is sent it. */
@NullMarked
package dev.scanmeter.serve.notify;

import org.jspecify.annotations.NullMarked;
