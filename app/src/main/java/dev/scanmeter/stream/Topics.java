package dev.scanmeter.stream;

import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the public topics that are missing, and checks those that are there. It never changes one. */
public final class Topics {
    private static final Logger LOG = LoggerFactory.getLogger(Topics.class);
    private static final int ASKS_AFTER_CREATING = 100;
    private static final Set<Topic> IN_ANY_ORDER = Set.of(Topic.RUNS, Topic.REJECTS);

    private final Cluster cluster;
    private final OptionalInt retentionDays;

    public Topics(Cluster cluster, OptionalInt retentionDays) {
        this.cluster = cluster;
        this.retentionDays = retentionDays;
    }

    /**
     * Creates those that are missing, and refuses any with which data would be lost or come out of order, or that this
     * user may not read and write. Only a monitor asks for all of them, so what else it needs is then checked too.
     */
    public void prepare(Topic... topics) {
        Set<String> existing = createMissing(topics);
        for (Topic topic : topics) {
            check(topic);
        }
        if (topics.length == Topic.values().length) {
            existing.stream()
                    .filter(name -> TopicPlan.isInternal(name, cluster.prefix()))
                    .forEach(this::checkInternal);
            requireApplicationRights();
        }
    }

    /** Creates those that are missing, for a user who only writes to them. */
    public void create(Topic... topics) {
        createMissing(topics);
        for (Topic topic : topics) {
            require(describe(cluster.nameOf(topic)), AclOperation.WRITE, "write to");
        }
    }

    /** A name for this very set of topics. Local copies of their content are good for no other. */
    public String identity() {
        int hash = Arrays.stream(Topic.values())
                .map(topic -> describe(cluster.nameOf(topic)).topicId().toString())
                .toList()
                .hashCode();
        return Integer.toHexString(hash);
    }

    /** The offsets after the last records written, whether committed or not. */
    static Map<TopicPartition, Long> ends(Cluster cluster, Collection<TopicPartition> partitions, Duration timeout) {
        ListOffsetsResult ends = cluster.admin()
                .listOffsets(
                        partitions.stream()
                                .collect(Collectors.toMap(partition -> partition, unused -> OffsetSpec.latest())),
                        new ListOffsetsOptions().timeoutMs(Math.toIntExact(timeout.toMillis())));
        return Cluster.await(ends.all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, end -> end.getValue().offset()));
    }

    /** Returns the names of all that were there before. Kafka hides those that this user has no right to. */
    private Set<String> createMissing(Topic... topics) {
        Set<String> existing = Cluster.await(cluster.admin().listTopics().names());
        List<NewTopic> missing = Arrays.stream(topics)
                .map(this::planOf)
                .filter(plan -> !existing.contains(plan.name()))
                .map(plan -> new NewTopic(plan.name(), plan.partitions(), (short) plan.copies()).configs(plan.config()))
                .toList();
        Map<String, KafkaFuture<Void>> creations =
                new TreeMap<>(cluster.admin().createTopics(missing).values());
        creations.forEach((name, creation) -> {
            try {
                allowed(
                        "create the topic " + name + ", which is missing or hidden from it",
                        () -> Cluster.await(creation));
            } catch (TopicExistsException expected) {
                // Another instance was quicker.
            }
        });
        return existing;
    }

    private TopicDescription describe(String topic) {
        DescribeTopicsOptions withRights = new DescribeTopicsOptions().includeAuthorizedOperations(true);
        return onceKnown(() -> Cluster.await(cluster.admin()
                        .describeTopics(List.of(topic), withRights)
                        .allTopicNames())
                .values()
                .iterator()
                .next());
    }

    /** A broker may not have heard yet of a topic that was just created. */
    private static <T> T onceKnown(Supplier<T> request) {
        for (int asked = 1; asked < ASKS_AFTER_CREATING; asked++) {
            try {
                return request.get();
            } catch (UnknownTopicOrPartitionException notYet) {
                Cluster.pause(Duration.ofMillis(50));
            }
        }
        return request.get();
    }

    private TopicPlan planOf(Topic topic) {
        return TopicPlan.of(topic, cluster.topics(), retentionDays, cluster.copies());
    }

    private void check(Topic topic) {
        TopicPlan plan = planOf(topic);
        TopicDescription description = describe(plan.name());
        int partitions = description.partitions().size();
        if (plan.partitions() == 1 && !IN_ANY_ORDER.contains(topic) && partitions > 1) {
            throw new InputException(
                    "The topic " + plan.name() + " must have one partition, and has " + partitions + ".");
        }
        TopicCheck check = checkOf(plan, description);
        check.requirePolicy();
        if (!topic.settings().expires()) {
            check.requireNoExpiry("");
        } else if (retentionDays.isEmpty()) {
            check.requireNoExpiry(", or accept it with retention_days in the configuration");
        }
        // A run that is too large for its topic is refused to its sender, and stops nothing.
        if (topic != Topic.RUNS) {
            check.requireRoom();
        }
    }

    /** Streams itself checks the partitions. */
    private void checkInternal(String name) {
        TopicDescription description = describe(name);
        TopicCheck check =
                checkOf(TopicPlan.internal(name, description.partitions().size(), cluster.copies()), description);
        check.requirePolicy();
        check.requireNoExpiry("");
        check.requireRoom();
    }

    private TopicCheck checkOf(TopicPlan plan, TopicDescription description) {
        require(description, AclOperation.READ, "read");
        require(description, AclOperation.WRITE, "write to");
        require(description, AclOperation.DESCRIBE_CONFIGS, "see the settings of");
        int copies = description.partitions().get(0).replicas().size();
        if (copies < plan.copies()) {
            LOG.warn(
                    "The topic {} has a replication factor of {}, where a new one would get {}",
                    plan.name(),
                    copies,
                    plan.copies());
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, plan.name());
        Config config = onceKnown(() -> Cluster.await(
                        cluster.admin().describeConfigs(List.of(resource)).all()))
                .values()
                .iterator()
                .next();
        return new TopicCheck(plan, config);
    }

    /** A broker that does not say what is allowed is taken to allow it. */
    private void require(TopicDescription topic, AclOperation operation, String verb) {
        Set<AclOperation> rights = topic.authorizedOperations();
        if (rights != null && !rights.isEmpty() && !rights.contains(operation)) {
            throw new InputException(KafkaFailures.denied(cluster.address(), verb + " the topic " + topic.name()));
        }
    }

    /** Streams would meet these refusals only in its own threads, and try again for ever. */
    private void requireApplicationRights() {
        String application = cluster.prefix().applicationId(Generation.FIRST);
        String which = " that begin with " + Grant.generations(cluster.prefix());
        allowed("use the groups" + which, () -> Groups.offsetsOf(cluster, application));
        try {
            allowed(
                    "use the transactional ids" + which,
                    () -> Cluster.await(cluster.admin()
                            .describeTransactions(List.of(application + "-probe"))
                            .all()));
        } catch (TransactionalIdNotFoundException | UnsupportedVersionException expected) {
            // Only a refusal is of interest.
        }
    }

    private void allowed(String action, Runnable request) {
        try {
            request.run();
        } catch (AuthorizationException e) {
            throw new InputException(KafkaFailures.denied(cluster.address(), action), e);
        }
    }
}
