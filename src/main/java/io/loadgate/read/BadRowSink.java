package io.loadgate.read;

import java.io.IOException;

/** Takes the rows that are not loaded. */
public interface BadRowSink {
    /** Begins, or begins again: rows accepted so far are dropped. */
    void start() throws IOException;

    void accept(BadRow row) throws IOException;

    /** For a reading that writes no report. */
    static BadRowSink discarding() {
        return new BadRowSink() {
            @Override
            public void start() {}

            @Override
            public void accept(BadRow row) {}
        };
    }
}
