package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.ReceiverSettings;
import dev.scanmeter.serve.Totals;
import dev.scanmeter.serve.notify.Notifier;
import dev.scanmeter.stream.AlertFeed;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.Recipient;
import dev.scanmeter.wire.Generation;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Feeds each configured receiver from the alerts topic. */
final class Notifiers implements AutoCloseable {
    private final List<AlertFeed> feeds = new ArrayList<>();

    /** @param url the monitor's own address, which links use if there is no {@code public_url} */
    Notifiers(
            Configuration configuration,
            Cluster cluster,
            Generation generation,
            String instance,
            Totals totals,
            MeterRegistry registry,
            String url,
            Consumer<Throwable> onFailure) {
        String page = configuration.publicUrl().map(URI::toString).orElse(url);
        for (ReceiverSettings receiver : configuration.receivers()) {
            Recipient recipient = new FedNotifier(receiver, totals, page, configuration.zone(), registry);
            AlertFeed feed = new AlertFeed(cluster, generation, instance, recipient, onFailure);
            feeds.add(feed);
            Gauge.builder("scanmeter.notification.waiting", () -> feed.waiting().toMillis() / 1e3)
                    .baseUnit("seconds")
                    .description("The age of the oldest alert that this instance has yet to deliver, else 0.")
                    .tag("receiver", receiver.name())
                    .register(registry);
        }
    }

    @Override
    public void close() {
        feeds.forEach(AlertFeed::stop);
        feeds.forEach(AlertFeed::close);
    }

    /** Joins two packages that may not use each other. */
    private static final class FedNotifier extends Notifier implements Recipient {
        FedNotifier(ReceiverSettings settings, Totals totals, String page, ZoneId zone, MeterRegistry registry) {
            super(settings, totals, page, zone, registry);
        }
    }
}
