package dev.tickmark.export.diff;

/** Student's t distribution, for whole degrees of freedom. */
final class StudentT {
  private StudentT() {}

  /** Returns the t that is exceeded, in either direction, with this probability. */
  static double critical(int degrees, double probability) {
    double low = 0;
    double high = Math.PI / 2;
    for (int step = 0; step < 50; step++) {
      double angle = (low + high) / 2;
      if (1 - within(degrees, angle) > probability) {
        low = angle;
      } else {
        high = angle;
      }
    }
    return Math.sqrt(degrees) * Math.tan(high);
  }

  /** Returns P(|T| < t) for the angle atan(t / sqrt(degrees)), in which it is a finite series. */
  private static double within(int degrees, double angle) {
    double cos = Math.cos(angle);
    boolean odd = degrees % 2 == 1;
    double sum = 0;
    double term = odd ? cos : 1;
    for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
      sum += term;
      term *= cos * cos * (power + 1) / (power + 2);
    }
    return odd ? (angle + Math.sin(angle) * sum) * 2 / Math.PI : Math.sin(angle) * sum;
  }
}
