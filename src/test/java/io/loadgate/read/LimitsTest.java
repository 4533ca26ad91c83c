package io.loadgate.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private final Reader reader = new Reader("a varchar, b int", "");

    @Test
    void anOpenQuoteIsRefusedAtTheRowLimitAndNotAtTheFilesEnd() {
        assertThat(reader.read("a,b\nx,1\n\"open,2\n" + "y,3\n".repeat(1_000_000)))
                .startsWith("invalid: Line 3 begins a row of more than 2,000,000 characters");
    }

    @Test
    void aRowJustUnderTheLimitIsRead() {
        String value = "x".repeat(Limits.ROW_CHARACTERS - 10);
        assertThat(reader.read("a,b\n" + value + ",1\n").equals(value + "|1")).isTrue();
    }

    @Test
    void aFileWithoutLineEndsIsRefused() {
        assertThat(reader.read("x".repeat(5_000_000))).contains("more than 2,000,000 characters");
    }

    @Test
    void tooManyColumnsAreRefused() {
        assertThat(reader.read("a,b" + ",c".repeat(5_000) + "\n"))
                .isEqualTo("invalid: Line 1 has 5,002 columns, and the limit is 4,096.");
    }

    @Test
    void theSizeLimitAlsoHoldsForWhatIsUnpacked() throws IOException {
        var small = new Reader("a varchar, b int", "format: {max-size: 1KB}");
        byte[] content = ("a,b\n" + "x,1\n".repeat(300)).getBytes(UTF_8);

        assertThat(List.of(small.read(content), small.read(LayoutTest.gzip(content))))
                .containsOnly("invalid: The file holds more than 1,024 bytes, the limit that format.max-size sets.");
    }

    @Test
    void aFileThatUnpacksOutOfAllProportionIsRefused() throws IOException {
        assertThat(reader.read(
                        LayoutTest.gzip(("a,b\nx,1\n" + (" ".repeat(9_999) + "\n").repeat(7_000)).getBytes(UTF_8))))
                .startsWith("invalid: The file unpacks to more than 250 times its size");
    }
}
