package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.serve.Totals;
import dev.scanmeter.serve.WebServer;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.EmbeddedBroker;
import dev.scanmeter.stream.Topics;
import dev.scanmeter.wire.Topic;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** The whole running monitor: its broker if it has one, the stream, the read side and the HTTP server. */
final class Monitor {
    /**
     * Where a monitor runs.
     *
     * @param cluster the address of the Kafka cluster; with none, one is started on {@code kafkaPort}
     */
    record Site(Path directory, String host, int port, Optional<String> cluster, int kafkaPort) {}

    private final Lifetime lifetime;
    private final String url;
    private final Cluster cluster;
    private final Shifts shifts;
    private final boolean needsToken;

    /**
     * Starts it. The quick checks come first, so that a directory or a port in use is reported at once.
     *
     * @param file reads the configuration again, after a rebuild
     */
    Monitor(Configuration configuration, Supplier<Configuration> file, Site site, Lifetime lifetime) {
        this.lifetime = lifetime;

        DataDirectory directory = lifetime.own(new DataDirectory(site.directory()));
        WebServer web = lifetime.own(new WebServer(
                site.host(), site.port(), configuration.publicUrl(), () -> Tokens.ofMonitor(site.directory())));
        needsToken = web.needsToken();
        url = "http://" + site.host() + ":" + web.port();
        String address = site.cluster()
                .orElseGet(() -> lifetime.own(new EmbeddedBroker(directory.kafka(), site.kafkaPort()))
                        .address());
        cluster = lifetime.own(KafkaOption.connect(configuration, address));

        Topics topics = new Topics(cluster, configuration.retentionDays());
        topics.prepare(Topic.values());
        Shift.Post post = new Shift.Post(cluster, topics.identity(), directory.instance(), url, lifetime);
        shifts = lifetime.own(new Shifts(post, directory, web, configuration, file));
    }

    String url() {
        return url;
    }

    boolean needsToken() {
        return needsToken;
    }

    Cluster cluster() {
        return cluster;
    }

    /** As they are now: a rebuild replaces them. */
    Totals totals() {
        return shifts.current();
    }

    void awaitReady() {
        while (!totals().isReadable()
                || !(totals().isProcessing() || totals().pause().isPresent())) {
            lifetime.pause(20);
        }
    }
}
