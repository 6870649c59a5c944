import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.filter.DestinationMapEntry;
import org.apache.activemq.security.AuthorizationEntry;
import org.apache.activemq.security.DefaultAuthorizationMap;

/** For "QUEUE PATTERN…", says which entries grant a right, and which policies are ever picked. */
public final class ReadEntries {
    private static final int STARTS = 300;

    public static void main(String[] args) throws Exception {
        Requests.serve((verb, questions) -> {
            List<String> answers = new ArrayList<>();
            for (String question : questions) {
                List<String> words = List.of(question.split(" "));
                ActiveMQQueue queue = new ActiveMQQueue(words.get(0));
                answers.add(granting(queue, words.subList(1, words.size())) + " " + picked(queue, words.subList(1, words.size())));
            }
            return answers;
        });
    }

    private static String granting(ActiveMQQueue queue, List<String> patterns) throws Exception {
        List<DestinationMapEntry> entries = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            AuthorizationEntry entry = new AuthorizationEntry();
            entry.setQueue(patterns.get(i));
            entry.setRead(Integer.toString(i));
            entries.add(entry);
        }
        Set<String> groups = new TreeSet<>();
        new DefaultAuthorizationMap(entries).getReadACLs(queue).forEach(group -> groups.add(group.toString()));
        return String.join("", groups);
    }

    private static String picked(ActiveMQQueue queue, List<String> patterns) {
        Set<String> picked = new TreeSet<>();
        for (int start = 0; start < STARTS; start++) {
            List<DestinationMapEntry> entries = new ArrayList<>();
            for (String pattern : patterns) {
                PolicyEntry entry = new PolicyEntry();
                entry.setQueue(pattern);
                entries.add(entry);
            }
            PolicyMap map = new PolicyMap();
            map.setPolicyEntries(entries);
            PolicyEntry chosen = map.getEntryFor(queue);
            if (chosen != null) {
                picked.add(Integer.toString(entries.indexOf(chosen)));
            }
        }
        return String.join("", picked);
    }
}
