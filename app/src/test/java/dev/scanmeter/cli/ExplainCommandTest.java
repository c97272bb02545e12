package dev.scanmeter.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.Shop;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
    private static final String ONE_SHOP =
            "SELECT amount FROM sales WHERE sold_on = CURRENT_DATE - 1 AND shop = 2 AND note <> ''";

    private Shop shop;
    private Path config;

    /** Two days of two blocks, in which each column takes one TiB. */
    @BeforeEach
    void writeTable(@TempDir Path directory) {
        shop = new Shop(directory);
        String sizes = ("," + Shop.TIB).repeat(5);
        shop.write(
                "blocks.csv",
                "sold_on,block_id,rows,min_shop,max_shop,bytes_sold_on,bytes_shop,bytes_amount,bytes_note,bytes_photo",
                "2026-10-01,1,9,1,4" + sizes,
                "2026-10-01,2,9,5,9" + sizes,
                "2026-10-02,1,9,1,4" + sizes,
                "2026-10-02,2,9,5,9" + sizes);
        config = shop.write("explain.yaml", """
                warehouses:
                  - name: main
                    rates: [{per_tib: 1}]
                    tables:
                      - {name: sales, blocks: blocks.csv, partition_by: sold_on, cluster_by: [shop]}
                      - {name: guarded, blocks: blocks.csv, partition_by: sold_on, require_partition_filter: true}
                    views:
                      - {name: first_day, sql: "SELECT * FROM sales WHERE sold_on = '2026-10-01'"}
                """);
    }

    @Test
    void shouldGiveTheColumnsBlocksFiltersAndLayouts() {
        JsonNode answer = explain(ONE_SHOP, "--format=json").json();

        JsonNode table = answer.at("/rows/0");
        assertThat(answer.path("cost").asDouble()).isEqualTo(3);
        assertThat(table.path("blocks_read").asInt()).isEqualTo(1);
        assertThat(table.path("bytes_before_clustering").asLong()).isEqualTo(6 * Shop.TIB);
        assertThat(table.path("columns").findValuesAsText("read"))
                .containsExactly("true", "true", "true", "false", "false");
        assertThat(table.path("filters").findValuesAsText("blocks_skipped")).containsExactly("2", "2", "0");
        assertThat(table.at("/filters/2/why_not").asText()).isNotEmpty();
        assertThat(answer.path("layouts"))
                .extracting(layout -> layout.path("cost").asInt())
                .containsExactly(16, 6, 3);
    }

    @Test
    void shouldReadAFileAndDrawTheBlocks() {
        assertThat(explain(shop.write("tile.sql", "\uFEFF-- a tile", ONE_SHOP + ";"))
                        .out())
                .contains("A run costs $3.00", "Reads 1 of 4 blocks", "\n··█·\n", "33.3%");
    }

    @Test
    void shouldExplainTheKnownTablesBesideAnUnknownOne() {
        Command explained =
                explain("SELECT amount, x.name FROM first_day JOIN elsewhere x USING (shop)", "--format=json");

        assertThat(explained.json().path("cost").isNull()).isTrue();
        assertThat(explained.json().path("reason").asText()).contains("elsewhere");
        assertThat(explained.json().at("/rows/0/blocks_read").asInt()).isEqualTo(2);
        assertThat(explained.column("known")).containsExactly(entry("sales", 1.0), entry("elsewhere", 0.0));
    }

    @Test
    void shouldSayWhatKeepsAFilterFromItsTable() {
        assertThat(explain("SELECT * FROM (SELECT sold_on FROM sales LIMIT 5) WHERE sold_on = '2026-10-01'")
                        .out())
                .containsPattern("a filter on sold_on +none: a LIMIT stands between");
    }

    @Test
    void shouldSayWhyThereIsNoCost() {
        assertThat(explain("SELECT amount FROM guarded").out())
                .contains("This fails, because guarded requires a filter", "$0.00");
        assertThat(explain("SELECT amount FROM sales WHERE (a = 1").out()).contains("cannot be priced", "cut off");
    }

    @Test
    void shouldNameAMissingFileAWrongWarehouseAndABrokenView() {
        assertThat(explain("absent.sql").err()).contains("absent.sql does not exist");
        assertThat(explain(ONE_SHOP, "--warehouse=other").err()).contains("must be one of main");

        config = shop.write(
                "broken.yaml", "warehouses:", "  - name: main", "    views: [{name: v, sql: SELECT * FROM v}]");
        assertThat(explain(ONE_SHOP).err()).contains("line 3", "view v");
    }

    private Command explain(Object... args) {
        return Command.run(
                Stream.concat(Stream.of("explain", "--config", config, "--at=2026-10-03T08:00:00Z"), Stream.of(args))
                        .toArray());
    }
}
