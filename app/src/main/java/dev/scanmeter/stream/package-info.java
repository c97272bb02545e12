/** All that touches Kafka: the topology, the topics, the clients and the embedded broker. */
@NullMarked
package dev.scanmeter.stream;

import org.jspecify.annotations.NullMarked;
