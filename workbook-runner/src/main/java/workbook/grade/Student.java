package workbook.grade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import workbook.intake.Parcel;
import workbook.intake.Parcels;

/**
 * A row of the grades.
 *
 * @param parcel null for someone on the roster who sent nothing
 * @param stranger whether there is a roster, and they are not on it
 */
public record Student(String name, @Nullable Parcel parcel, boolean stranger) {
  /** Everyone who sent something or is on the roster, by name. */
  public static List<Student> all(Map<String, Parcel> parcels, List<String> roster) {
    Map<String, String> expected = new HashMap<>();
    roster.forEach(name -> expected.putIfAbsent(Parcels.key(name), Parcels.folderName(name)));
    List<Student> students = new ArrayList<>();
    parcels.forEach(
        (name, parcel) ->
            students.add(
                new Student(
                    name,
                    parcel,
                    expected.remove(Parcels.key(name)) == null && !roster.isEmpty())));
    expected.values().forEach(name -> students.add(new Student(name, null, false)));
    students.sort(Comparator.comparing(Student::name));
    return students;
  }
}
