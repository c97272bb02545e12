package dev.scanmeter.bench.rig;

import dev.scanmeter.stream.EmbeddedBroker;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A {@code scanmeter serve} that is processing runs. */
public record Monitor(Child process, String url) implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static Monitor start(Rig rig, Broker broker, Path config) throws IOException {
        int port = EmbeddedBroker.freePort(EmbeddedBroker.LOOPBACK, 0);
        Monitor monitor = new Monitor(
                rig.scanmeter(
                        "serve",
                        "--config=" + config,
                        "--bootstrap-server=" + broker.address(),
                        "--port=" + port,
                        "--data-dir=" + rig.newDirectory()),
                "http://" + EmbeddedBroker.LOOPBACK + ":" + port);
        monitor.process.await(() -> {
            LockSupport.parkNanos(50_000_000);
            return monitor.answers("/health");
        });
        return monitor;
    }

    /** Whether the answer, read to its end, was a success. */
    public boolean answers(String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path)).build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> failure == null && response.statusCode() == 200)
                .join();
    }

    /** In seconds. */
    public double time(String path) {
        long start = System.nanoTime();
        if (!answers(path)) {
            throw new IllegalStateException(path + " failed.");
        }
        return Figure.secondsSince(start);
    }

    @Override
    public void close() {
        process.close();
    }
}
