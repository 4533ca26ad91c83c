package io.loadgate.warehouse.h2;

import static java.util.Comparator.comparing;
import static org.springframework.util.ReflectionUtils.invokeMethod;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RootReference;
import org.jspecify.annotations.Nullable;

/**
 * Makes every save a picture of one moment.
 *
 * <p>To save, H2 walks over its open maps and takes each as it finds it. The file can thus get a promotion's rows without its ledger
 * entry, and a crash before the next save keeps it so. This takes the place of H2's register of maps, and gives that walk copies.
 */
@SuppressWarnings("serial") // A ConcurrentHashMap only because H2's field is one.
final class OpenMaps extends ConcurrentHashMap<Integer, MVMap<?, ?>> {
    private static final String FIELD = "maps";
    private static final long PAUSE_NANOS = 10_000;
    private static final Method SAVING_WALK = Private.method(MVStore.class, "collectChangedMapRoots", long.class);
    private static final Method TRY_LOCK = Private.method(RootReference.class, "tryLock", int.class);
    private static final Method UNLOCK = Private.method(MVMap.class, "unlockRoot");
    private static final Method BEGIN_VERSION = Private.method(MVMap.class, "setWriteVersion", long.class);
    private static final Method COPY = Private.method(MVMap.class, "cloneIt");

    private final MVStore store;
    private final Lock saving;

    private OpenMaps(MVStore store, Lock saving) {
        this.store = store;
        this.saving = saving;
    }

    static boolean isIn(MVStore store) {
        return Private.get(store, FIELD) instanceof OpenMaps;
    }

    static void install(MVStore store, Lock saving) {
        var maps = new OpenMaps(store, saving);
        ((Map<?, ?>) Private.get(store, FIELD)).forEach((id, map) -> maps.put((Integer) id, (MVMap<?, ?>) map));
        Private.set(store, FIELD, maps);
    }

    /** A save leaves out a map that was made after it began, such as a new undo log. So none is used until that save is over. */
    @Override
    public @Nullable MVMap<?, ?> putIfAbsent(Integer id, MVMap<?, ?> map) {
        saving.lock();
        try {
            return super.putIfAbsent(id, map);
        } finally {
            saving.unlock();
        }
    }

    @Override
    public Collection<MVMap<?, ?>> values() {
        boolean toSave = StackWalker.getInstance()
                .walk(stack ->
                        stack.limit(2).anyMatch(frame -> frame.getMethodName().equals(SAVING_WALK.getName())));
        return toSave ? snapshot() : super.values();
    }

    /** Writers wait meanwhile. Pages never change, so a copy is only a pointer to the root. */
    private List<MVMap<?, ?>> snapshot() {
        // A writer locks its table and then its undo log. Any other order could deadlock with it.
        List<MVMap<?, ?>> maps = super.values().stream()
                .sorted(comparing(map -> map instanceof UndoLog))
                .toList();
        int locked = 0;
        try {
            for (; locked < maps.size(); locked++) {
                while (invokeMethod(TRY_LOCK, maps.get(locked).getRoot(), 1) == null) {
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
            }
            return copies(maps);
        } finally {
            while (locked > 0) {
                invokeMethod(UNLOCK, maps.get(--locked));
            }
        }
    }

    /** Does to the maps themselves what H2's walk will do only to their copies. */
    private List<MVMap<?, ?>> copies(List<MVMap<?, ?>> maps) {
        List<MVMap<?, ?>> copies = new ArrayList<>();
        for (MVMap<?, ?> map : maps) {
            if (map instanceof UndoLog<?, ?> log) {
                log.blankAnUnappliedEntry();
            }
            boolean dropped = invokeMethod(BEGIN_VERSION, map, store.getCurrentVersion()) == null;
            if (dropped) {
                remove(map.getId());
            } else if (!map.isVolatile()) {
                copies.add((MVMap<?, ?>) invokeMethod(COPY, map));
            }
        }
        return copies;
    }
}
