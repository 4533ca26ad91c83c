package io.loadgate.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.loadgate.testing.Disk;
import io.loadgate.testing.Rig;
import io.loadgate.testing.Sales;
import io.loadgate.testing.Sql;
import io.loadgate.testing.TestFeed;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** H2 commits each DDL statement, so a first start that is killed leaves some of the tables and not the rest. */
class FirstStartTest {
    @Test
    void aStartAfterHalfOfTheTablesWereMadeBeginsAgain() {
        Path folder = Disk.newFolder("first-start");
        Sql sql = Sql.h2(folder.resolve("data"));
        sql.run(
                "create schema loadgate_ledger",
                "create table loadgate_ledger.loads (id bigint)",
                "create table loadgate_engine_unfinished (unused int)",
                "create table act_ge_property (name_ varchar(64))",
                "create table act_ru_execution (id_ varchar(64))");

        try (var rig = new Rig(folder, sql, "")) {
            TestFeed sales = rig.sales("");
            sales.load(Sales.day(14, 3));

            assertThat(sales.days()).containsExactly("2024-03-14|3|3");
        }
    }
}
