package dev.scanmeter.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.scanmeter.model.InputException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `Day`                                   | day
            date( TS )                              | DATE(ts)
            DATETIME_TRUNC(ts, DAY)                 | TIMESTAMP_TRUNC(ts, DAY)
            DATE_TRUNC(d,month)                     | DATE_TRUNC(d, MONTH)
            date_trunc('year', ts)                  | TIMESTAMP_TRUNC(ts, YEAR)
            RANGE_BUCKET(n, GENERATE_ARRAY(-5, 50)) | RANGE_BUCKET(n, GENERATE_ARRAY(-5, 50, 1))
            """)
    void shouldGiveBackTextThatMeansTheSame(String written, String canonical) {
        Layout layout = Layout.parse(written, List.of("Shop"));

        assertThat(layout.partitionBy()).isEqualTo(canonical);
        assertThat(Layout.parse(canonical, layout.clusterBy())).isEqualTo(layout);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MOD(n, 4)                                | must be a column
            DATE_TRUNC(d, WEEK)                      | truncates to WEEK
            RANGE_BUCKET(n, GENERATE_ARRAY(0, 9, 0)) | a step above 0
            """)
    void shouldSayWhatIsWrong(String written, String cause) {
        assertThatThrownBy(() -> Layout.parse(written, List.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
