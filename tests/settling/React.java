import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Echoes each key at once, and prints "done N." after as many milliseconds as its argument says. */
public class React {
    public static void main(String[] args) throws IOException, InterruptedException {
        new ProcessBuilder("stty", "-icanon", "-echo").inheritIO().start().waitFor();
        var scheduler = Executors.newSingleThreadScheduledExecutor();
        long delay = Long.parseLong(args[0]);
        System.out.println("ready");
        for (int count = 1; System.in.read() >= 0; count++) {
            System.out.print("key " + count + " ");
            String done = "done " + count + ".";
            scheduler.schedule(() -> System.out.println(done), delay, TimeUnit.MILLISECONDS);
        }
    }
}
