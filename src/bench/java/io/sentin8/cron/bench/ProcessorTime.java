package io.sentin8.cron.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The processor seconds that a contender's node and its database server have used. */
record ProcessorTime(double node, double database) {
    private static final double TICKS_A_SECOND = 100;

    /** Includes children that have ended, such as vacuum workers. Java's own figure leaves them out, so this needs Linux. */
    static double secondsOf(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
            String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            // utime, stime, cutime and cstime
            return Arrays.stream(afterName, 11, 15).mapToLong(Long::parseLong).sum() / TICKS_A_SECOND;
        } catch (IOException failure) {
            if (process.isAlive()) {
                throw new IllegalStateException("Cannot read the processor time of " + process, failure);
            }
            return 0;
        }
    }

    ProcessorTime since(ProcessorTime earlier) {
        return new ProcessorTime(node - earlier.node, database - earlier.database);
    }

    double sum() {
        return node + database;
    }

    void reportForEach(int fires, Report report, String work, String row) {
        report.add(work, row, "Node, µs", 1e6 * node / fires);
        report.add(work, row, "Database, µs", 1e6 * database / fires);
        report.add(work, row, "Both, µs", 1e6 * sum() / fires);
    }
}
