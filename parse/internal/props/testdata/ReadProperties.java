import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Lists the keys and values that Properties.load finds in texts, in order. */
public final class ReadProperties {
    public static void main(String[] args) throws Exception {
        Requests.serve((verb, texts) -> {
            List<String> answers = new ArrayList<>();
            for (String text : texts) {
                StringBuilder pairs = new StringBuilder();
                try {
                    new Properties() {
                        @Override
                        public Object put(Object key, Object value) {
                            pairs.append('«').append(key).append('→').append(value).append('»');
                            return null;
                        }
                    }.load(new StringReader(text));
                    answers.add(withoutHalfPairs(pairs));
                } catch (IllegalArgumentException malformed) {
                    answers.add("refused");
                }
            }
            return answers;
        });
    }

    /** UTF-8 cannot hold half of a surrogate pair. */
    private static String withoutHalfPairs(CharSequence text) {
        StringBuilder whole = new StringBuilder();
        text.codePoints().forEach(c -> whole.appendCodePoint(Character.getType(c) == Character.SURROGATE ? 0xFFFD : c));
        return whole.toString();
    }
}
