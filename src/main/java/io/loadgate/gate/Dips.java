package io.loadgate.gate;

import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What approvers have said about earlier days: which were one-offs, and since when the present level is normal. */
public record Dips(Set<LocalDate> oneOffs, @Nullable LocalDate normalSince) {
    public static final Dips NONE = new Dips(Set.of(), null);

    boolean allows(LocalDate date) {
        return !oneOffs.contains(date) && (normalSince == null || !date.isBefore(normalSince));
    }
}
