package dev.scanmeter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.Shop;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestAlertCommandTest {
    private Inbox inbox;
    private Shop shop;
    private Path config;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        inbox = new Inbox();
        shop = new Shop(directory);
        config = shop.write(
                "scanmeter.yaml",
                "public_url: https://meter.example.com",
                "receivers:",
                "  - {name: chat, slack: '" + inbox.url("chat") + "'}",
                "  - {name: bot, webhook: '" + inbox.url("bot") + "', headers: {X-Key: " + Inbox.SECRET + "}}");
    }

    @AfterEach
    void close() {
        inbox.close();
    }

    @Test
    void shouldSendToEveryReceiver() {
        Command test = Command.run("alerts", "test", "--config", config);

        assertThat(test.status()).isZero();
        assertThat(test.out()).containsSubsequence("chat", "slack", "sent", "HTTP 200", "bot", "webhook", "sent");
        assertThat(inbox.taken("chat").get(0).text("text")).contains("This is a test", "https://meter.example.com");
        Inbox.Request request = inbox.taken("bot").get(0);
        assertThat(request.text("test")).isEqualTo("true");
        assertThat(request.headers().getFirst("X-Key")).isEqualTo(Inbox.SECRET);
        assertThat(request.headers().getFirst("Idempotency-Key")).isEqualTo(request.text("id"));
    }

    @Test
    void shouldSendOnlyToThoseNamedWithANewIdEachTime() {
        Command.run("alerts", "test", "BOT", "--config", config);
        Command.run("alerts", "--config", config, "test", "bot");

        assertThat(inbox.tries("chat")).isEmpty();
        assertThat(inbox.taken("bot"))
                .map(request -> request.text("id"))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"400,refuses", "401,token", "404,check the URL", "307,not followed", "503,HTTP 503"})
    void shouldSayWhatFailedWithoutItsSecrets(int status, String advice) {
        inbox.answer("chat", status);

        Command test = Command.run("alerts", "test", "--config", config);

        assertThat(test.status()).isEqualTo(2);
        assertThat(test.out() + test.err()).contains("failed", advice).doesNotContain(Inbox.SECRET);
        assertThat(inbox.taken("bot")).hasSize(1);
        assertThat(inbox.tries("elsewhere")).isEmpty();
    }

    @Test
    void shouldSayWhenNothingListens() {
        inbox.close();

        Command test = Command.run("alerts", "test", "chat", "--config", config);

        assertThat(test.status()).isEqualTo(2);
        assertThat(test.out()).contains("could not connect").doesNotContain(Inbox.SECRET);
    }

    @Test
    void shouldRefuseAnUnknownNameBeforeSendingAnything() {
        Command test = Command.run("alerts", "test", "chat", "bots", "--config", config);

        assertThat(test.status()).isEqualTo(2);
        assertThat(test.err()).contains("no receiver 'bots'", "chat, bot");
        assertThat(inbox.tries("chat")).isEmpty();
    }

    @Test
    void shouldNotPassWithNoReceivers() {
        Command test = Command.run("alerts", "test", "--config", shop.write("empty.yaml"));

        assertThat(test.status()).isEqualTo(2);
        assertThat(test.err()).contains("No receivers");
    }
}
