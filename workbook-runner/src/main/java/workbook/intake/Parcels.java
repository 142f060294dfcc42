package workbook.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workbook.base.Listing;
import workbook.base.WorkbookException;

/** The submissions of one run, each under a name that no other has. */
public final class Parcels implements AutoCloseable {
  private final Archives bulk = new Archives(Long.MAX_VALUE);
  private final Map<List<String>, Parcel> parcels = new LinkedHashMap<>();

  /** Adds a folder, a zip or a single script. A link that the instructor names is followed. */
  public void add(Path path) {
    Path real = existing(path);
    add(
        names(path),
        archives -> Files.isDirectory(real) ? archives.folder(real) : single(archives, real));
  }

  /** Adds every child of a folder or a zip. */
  public void addEach(Path path) {
    Path real = existing(path);
    if (!Files.isDirectory(real)) {
      try {
        addEach(names(path), bulk.zip(real));
      } catch (Unreadable e) {
        throw WorkbookException.badInput(e.getMessage());
      }
      return;
    }
    for (Path child : Listing.children(real)) {
      if (!Archives.isJunk(Listing.name(child))) {
        add(
            names(path.resolve(Listing.name(child))),
            archives ->
                Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                    ? archives.folder(child)
                    : single(archives, child));
      }
    }
  }

  private void addEach(List<String> folder, List<Item> items) {
    Map<String, List<Item>> children =
        items.stream()
            .collect(
                Collectors.groupingBy(
                    item -> item.path().get(0), TreeMap::new, Collectors.toList()));
    if (children.size() == 1 && wrapsAClass(items)) {
      addEach(with(folder, items.get(0).path().get(0)), items.stream().map(Item::inner).toList());
      return;
    }
    children.forEach(
        (name, own) ->
            add(
                with(folder, name),
                archives -> {
                  archives.count(own.size());
                  return own.stream()
                      .flatMap(
                          item ->
                              item.path().size() > 1
                                  ? Stream.of(item.inner())
                                  : single(archives, item).stream())
                      .toList();
                }));
  }

  /** Zipping a folder of submissions puts that one folder around them all. */
  private static boolean wrapsAClass(List<Item> items) {
    if (items.stream().anyMatch(item -> item.path().size() < 2)) {
      return false;
    }
    Set<String> inside =
        items.stream()
            .map(item -> item.path().get(1).toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return inside.size() > 1
        && inside.stream()
            .noneMatch(name -> name.contains(".jsh") || name.matches("my-work|lessons|exercises"));
  }

  private static List<Item> single(Archives archives, Path file) {
    Item item = Archives.file(requireNonNull(file.getParent()), file);
    return item.isZip() ? archives.zip(file) : single(archives, item);
  }

  private static List<Item> single(Archives archives, Item item) {
    if (item.link()) {
      throw new Unreadable(
          item.name() + " is a link, and links are not followed. Put the files there.");
    } else if (item.isZip()) {
      return archives.zip(item);
    } else if (!Sorter.isScript(item)) {
      throw new Unreadable(
          item.name() + " is not a folder, a zip or a script. Unpack it, or ask for a zip.");
    }
    return List.of(item);
  }

  private void add(List<String> origin, Function<Archives, List<Item>> listing) {
    parcels.putIfAbsent(origin, new Parcel(origin, listing));
  }

  /** Where names collide, parent folders are put in front until they differ. */
  public SortedMap<String, Parcel> byName() {
    Map<Parcel, Integer> depths = new LinkedHashMap<>();
    parcels.values().forEach(parcel -> depths.put(parcel, 1));
    for (boolean deeper = true; deeper; ) {
      deeper = false;
      Map<String, List<Parcel>> groups =
          depths.keySet().stream()
              .collect(Collectors.groupingBy(parcel -> key(name(parcel, depths))));
      for (List<Parcel> group : groups.values()) {
        // Parents cannot tell sam from sam.zip beside it.
        if (group.stream()
                .map(parcel -> key(name(parcel.origin(), Integer.MAX_VALUE)))
                .distinct()
                .count()
            > 1) {
          group.forEach(parcel -> depths.merge(parcel, 1, Integer::sum));
          deeper = true;
        }
      }
    }
    SortedMap<String, Parcel> named = new TreeMap<>();
    Set<String> taken = new HashSet<>(Set.of("grades.csv"));
    for (Parcel parcel :
        depths.keySet().stream()
            .sorted(Comparator.comparing(p -> String.join("/", p.origin())))
            .toList()) {
      String name = name(parcel, depths);
      for (int copy = 2; !taken.add(key(name)); copy++) {
        name = name(parcel, depths) + "-" + copy;
      }
      named.put(name, parcel);
    }
    return named;
  }

  private static String name(Parcel parcel, Map<Parcel, Integer> depths) {
    return name(parcel.origin(), depths.getOrDefault(parcel, 1));
  }

  private static String name(List<String> origin, int depth) {
    String joined =
        String.join("-", origin.subList(Math.max(0, origin.size() - depth), origin.size()));
    return folderName(joined.replaceFirst("(?i)\\.zip$", ""));
  }

  /** A name that is safe for one folder on any system. */
  public static String folderName(String name) {
    String safe =
        Normalizer.normalize(name, Normalizer.Form.NFC)
            .replaceAll("[/\\\\:*?\"<>|\\p{Cc}]|^\\.|[. ]$", "_");
    while (safe.getBytes(UTF_8).length > 200) {
      safe = safe.substring(safe.offsetByCodePoints(0, 1));
    }
    return safe.isEmpty() ? "_" : safe;
  }

  /** What two names share if a person, or a disk that ignores case, would take them for one. */
  public static String key(String name) {
    return folderName(name.strip()).toLowerCase(Locale.ROOT);
  }

  private static Path existing(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw WorkbookException.badInput(
          "There is no " + path + ". Give a folder or a zip of answers.");
    }
  }

  private static List<String> names(Path path) {
    List<String> names = new ArrayList<>();
    path.forEach(name -> names.add(name.toString()));
    return names;
  }

  private static List<String> with(List<String> folder, String name) {
    return Stream.concat(folder.stream(), Stream.of(name)).toList();
  }

  @Override
  public void close() {
    bulk.close();
  }
}
