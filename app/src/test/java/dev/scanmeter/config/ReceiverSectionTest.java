package dev.scanmeter.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.scanmeter.Shop;
import dev.scanmeter.model.InputException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiverSectionTest {
    @TempDir
    private Path directory;

    @Test
    void shouldTakeSecretsFromTheEnvironmentAndNeverShowThem() {
        Configuration configuration =
                load("{name: bot, webhook: 'https://example.com/${TOKEN}', headers: {X-Key: '${TOKEN}'}}");

        ReceiverSettings bot = configuration.receivers().get(0);
        assertThat(bot.url()).hasToString("https://example.com/secret");
        assertThat(bot.headers()).isEqualTo(Map.of("X-Key", "secret"));
        assertThat(bot + " " + configuration).doesNotContain("secret");
    }

    @Test
    void shouldTurnALoginInTheUrlIntoAHeader() {
        ReceiverSettings bot = load("{name: bot, webhook: 'https://me:pw@example.com/a?b=c%20d'}")
                .receivers()
                .get(0);

        assertThat(bot.url()).hasToString("https://example.com/a?b=c%20d");
        assertThat(bot.headers()).isEqualTo(Map.of("Authorization", "Basic bWU6cHc="));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/api/v2", "/api/v2/alerts", "/api/v1/alerts/"})
    void shouldFindAlertmanagersApi(String path) {
        assertThat(load("{name: mail, alertmanager: 'http://example.com:9093/am" + path + "'}")
                        .receivers()
                        .get(0)
                        .url())
                .hasToString("http://example.com:9093/am/api/v2/alerts");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {name: a} | exactly one of
            {name: a, slack: 'https://example.com/secret', webhook: 'https://example.com'} | exactly one of
            {name: a, slack: example.com/secret} | must be a URL
            {name: a, slack: 'https://example.com/a secret'} | must be a URL
            {name: a, slack: 'ftp://example.com/secret'} | must be a URL
            {name: a, slack: 'https://example.com', headers: {Key:secret}} | a space after the colon
            {name: a, slack: 'https://example.com', headers: {Host: secret}} | cannot be set
            {name: a, slack: 'https://example.com', headers: {Key: secreté}} | ASCII
            {name: a, slack: 'https://example.com/secret'}, {name: b, webhook: 'https://example.com/secret'} | same URL
            {name: a, slack: 'https://example.com/1'}, {name: A, slack: 'https://example.com/2'} | same name
            """)
    void shouldNameAMistakeWithoutShowingASecret(String receivers, String cause) {
        assertThatThrownBy(() -> load(receivers))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 1", cause)
                .hasMessageNotContaining("secret");
    }

    private Configuration load(String receivers) {
        Path file = new Shop(directory).write("scanmeter.yaml", "receivers: [" + receivers + "]");
        return Configuration.load(file, Map.of("TOKEN", "secret"));
    }
}
