package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A query whose names are resolved. Relations are shared, and equal only to themselves. Each known field of a struct is
 * an output of its own, numbered after the named ones, so that it can be asked for or filtered alone.
 */
abstract class Relation {
    /** The name of an output that stands for columns whose own names are not known. */
    static final String ANY_NAME = Schema.ANY_NAME;

    /** The member that any one leaf of its struct can stand for: it tells how many elements an array has. */
    static final String ANY_LEAF = "";

    private static final int FEW_NAMES = 32;

    private final List<String> names;
    private final List<Member> members;
    private final boolean open;
    private final Map<Integer, Map<String, Integer>> membersByParent = new HashMap<>();
    /** Filled when it is first needed. */
    private final Map<String, Integer> positions = new HashMap<>();

    /** A field of the struct, or of the array of structs, at the parent's position. */
    record Member(int parent, String name) {}

    Relation(List<String> names, List<Member> members) {
        this.names = List.copyOf(names);
        this.members = List.copyOf(members);
        this.open = names.contains(ANY_NAME);
        for (int at = 0; at < members.size(); at++) {
            membersByParent
                    .computeIfAbsent(members.get(at).parent(), any -> new LinkedHashMap<>())
                    .put(members.get(at).name(), names.size() + at);
        }
    }

    /** Of its outputs, in order. */
    final List<String> names() {
        return names;
    }

    /** The first position of an output of that name; negative if there is none. */
    final int positionOf(String name) {
        if (names.size() <= FEW_NAMES) {
            return names.indexOf(name);
        }
        if (positions.isEmpty()) {
            for (int at = 0; at < names.size(); at++) {
                positions.putIfAbsent(names.get(at), at);
            }
        }
        return positions.getOrDefault(name, -1);
    }

    final List<Member> members() {
        return members;
    }

    /** The positions of an output's fields, by name; none unless it is known to be a struct. */
    final Map<String, Integer> membersOf(int position) {
        return members.isEmpty() ? Map.of() : membersByParent.getOrDefault(position, Map.of());
    }

    /** How many of its first outputs a star stands for. */
    int starWidth() {
        return names.size();
    }

    final boolean isOpen() {
        return open;
    }

    final BitSet allOutputs() {
        BitSet all = new BitSet();
        all.set(0, starWidth());
        return all;
    }

    /** Asks its inputs for what it takes to meet a demand on it. */
    abstract void read(Demand demand, Demands demands);

    /** Hands word of a condition that was stopped above an output to the inputs that the output is made from. */
    abstract void stopped(int position, Barrier barrier, Demands demands);
}
