package dev.tickmark.trace;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A kind of {@link Container}. Types form a tree, and a container's children must be of its type's
 * child types. Two types are the same if their names and their parents are.
 */
public final class ContainerType {
  /** The type of {@link Container#ROOT}. */
  public static final ContainerType ROOT = new ContainerType(null, "root");

  final @Nullable ContainerType parent;
  final String name;

  private ContainerType(@Nullable ContainerType parent, String name) {
    this.parent = parent;
    this.name = name;
  }

  /** Returns the type of this name below this one, such as {@code HOST} below the root. */
  public ContainerType child(String name) {
    return new ContainerType(this, String.valueOf(name));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ContainerType type
        && name.equals(type.name)
        && Objects.equals(parent, type.parent);
  }

  @Override
  public int hashCode() {
    return Objects.hash(parent, name);
  }

  /** Returns the path from the root, such as {@code root > HOST > MPI}. */
  @Override
  public String toString() {
    return parent == null ? name : parent + " > " + name;
  }
}
