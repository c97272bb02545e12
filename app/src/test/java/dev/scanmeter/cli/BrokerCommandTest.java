package dev.scanmeter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.stream.EmbeddedBroker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerCommandTest {
    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::", ""})
    void shouldRefuseAHostThatClientsCannotBeSentTo(String host) {
        Command broker = Command.run("broker", "--listen", host, "--kafka-port", 0, "--data-dir", directory);

        assertThat(broker.status()).isEqualTo(2);
        assertThat(broker.err()).contains("'" + host + "'", "--listen").hasLineCount(1);
    }

    @Test
    void shouldSayThatItsPortOnLoopbackIsTaken() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(EmbeddedBroker.LOOPBACK))) {
            Command broker = Command.run("broker", "--kafka-port", taken.getLocalPort(), "--data-dir", directory);

            assertThat(broker.status()).isEqualTo(2);
            assertThat(broker.err())
                    .contains("127.0.0.1:" + taken.getLocalPort(), "--kafka-port")
                    .hasLineCount(1);
        }
    }
}
