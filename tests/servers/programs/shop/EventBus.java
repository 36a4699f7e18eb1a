package shop;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Delivers each event to the listeners for its class, on the publisher's thread. */
final class EventBus {
  private final Map<Class<?>, List<Consumer<?>>> listeners = new ConcurrentHashMap<>();

  <E> void subscribe(Class<E> type, Consumer<? super E> listener) {
    listeners.computeIfAbsent(type, unused -> new CopyOnWriteArrayList<>()).add(listener);
  }

  @SuppressWarnings("unchecked") // subscribe() files a listener under a class that it accepts.
  void publish(Object event) {
    for (Consumer<?> listener : listeners.getOrDefault(event.getClass(), List.of())) {
      ((Consumer<Object>) listener).accept(event);
    }
  }
}
