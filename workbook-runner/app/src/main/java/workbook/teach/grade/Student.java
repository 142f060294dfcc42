package workbook.teach.grade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import workbook.teach.intake.Submission;
import workbook.teach.intake.SubmissionList;

/**
 * A row of the grades.
 *
 * @param submission null for someone on the roster who sent nothing
 * @param notOnRoster whether there is a roster, and they are not on it
 */
public record Student(String name, @Nullable Submission submission, boolean notOnRoster) {
  /** Everyone who sent something or is on the roster, by name. */
  public static List<Student> all(Map<String, Submission> submissions, List<String> roster) {
    Map<String, String> expected = new HashMap<>();
    roster.forEach(
        name -> expected.putIfAbsent(SubmissionList.key(name), SubmissionList.folderName(name)));
    List<Student> students = new ArrayList<>();
    submissions.forEach(
        (name, submission) ->
            students.add(
                new Student(
                    name,
                    submission,
                    expected.remove(SubmissionList.key(name)) == null && !roster.isEmpty())));
    expected.values().forEach(name -> students.add(new Student(name, null, false)));
    students.sort(Comparator.comparing(Student::name));
    return students;
  }
}
