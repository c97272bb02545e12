package dev.scanmeter.stream;

/** Where the input topics end at this moment. */
interface LogEnds {
    long ofRuns(int partition);

    long ofBlocks();
}
