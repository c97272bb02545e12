package dev.scanmeter.table;

import dev.scanmeter.model.Value;
import java.util.List;

/** Each block's partition and id, packed. */
final class Labels {
    private final List<Value> partitions;
    private final int[] partitionEnds;
    private final String ids;
    private final int[] idEdges;

    Labels(List<Value> partitions, int[] partitionEnds, String ids, int[] idEdges) {
        this.partitions = partitions;
        this.partitionEnds = partitionEnds;
        this.ids = ids;
        this.idEdges = idEdges;
    }

    Value partition(int block) {
        return partitions.get(Search.first(0, partitionEnds.length, at -> partitionEnds[at] > block));
    }

    String id(int block) {
        return ids.substring(idEdges[block], idEdges[block + 1]);
    }

    long heapBytes() {
        return 64L * partitions.size() + ids.length() + (long) Integer.BYTES * idEdges.length;
    }
}
