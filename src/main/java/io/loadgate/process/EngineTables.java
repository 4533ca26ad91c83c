package io.loadgate.process;

import io.loadgate.warehouse.Vendor;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Lets a first start that was killed begin again. H2 commits each DDL statement, so it can be left with half of the engine's tables. */
final class EngineTables {
    private static final String MARKER = "LOADGATE_ENGINE_UNFINISHED";

    private final JdbcClient jdbc;
    private final Vendor vendor;

    EngineTables(JdbcClient jdbc, Vendor vendor) {
        this.jdbc = jdbc;
        this.vendor = vendor;
    }

    <T> T whileBuilding(Supplier<T> build) {
        if (vendor != Vendor.H2) {
            return build.get();
        }
        List<String> tables = jdbc.sql(
                        "select upper(table_name) from information_schema.tables where table_schema = current_schema")
                .query(String.class)
                .list();
        List<String> engine = tables.stream()
                .filter(name -> name.matches("ACT_(GE|RE|RU|HI|ID)_\\w+"))
                .toList();
        if (!engine.isEmpty() && !tables.contains(MARKER)) {
            return build.get();
        }
        jdbc.sql("create table if not exists " + MARKER + " (unused int)").update();
        engine.forEach(name -> jdbc.sql("drop table " + name + " cascade").update());
        T built = build.get();
        jdbc.sql("drop table " + MARKER).update();
        return built;
    }
}
