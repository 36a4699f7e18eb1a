(ns service
  "A service that prices deliveries, and serves its own load for a while.

      java -cp clojure.jar clojure.main service.clj healthy|leak SECONDS

  With `leak` it also keeps every request for auditing, and never drops one."
  (:require [clojure.string :as str]))

;;; A cache that drops its oldest entry when it is full

(defn fifo-cache [limit]
  {:limit limit, :entries {}, :order clojure.lang.PersistentQueue/EMPTY})

(defn- evict [{:keys [limit entries order] :as cache}]
  (if (> (count entries) limit)
    (assoc cache :entries (dissoc entries (peek order)) :order (pop order))
    cache))

(defn remember [cache k v]
  (if (contains? (:entries cache) k)
    cache
    (-> cache
        (assoc-in [:entries k] v)
        (update :order conj k)
        evict)))

;;; The service

(def routes (atom (fifo-cache 2000)))
(def audit-log (atom {}))
(def responses-by-status (atom {}))

(defn plan-route [postcode]
  (let [depots (mapv #(str "depot-" (mod (hash [postcode %]) 40)) (range 3))]
    {:via (str/join " > " depots)
     :km (+ 5 (mod (hash depots) 600))}))

(defn route-to [postcode]
  (or (get-in @routes [:entries postcode])
      (let [route (plan-route postcode)]
        (swap! routes remember postcode route)
        route)))

(defn price-delivery [{{:keys [postcode parcels]} :params}]
  (if (seq parcels)
    (let [{:keys [via km]} (route-to postcode)
          grams (transduce (map :grams) + parcels)]
      {:status 200, :body {:via via, :cents (+ 300 km (quot grams 50))}})
    {:status 400, :body {:error "no parcels"}}))

(defn wrap-counts [handler]
  (fn [request]
    (let [response (handler request)]
      (swap! responses-by-status update (:status response) (fnil inc 0))
      response)))

(defn wrap-audit [handler]
  (fn [request]
    (swap! audit-log assoc (:id request) request) ; @leak
    (handler request)))

(defn make-handler [{:keys [audit?]}]
  (cond-> (wrap-counts price-delivery)
    audit? wrap-audit))

;;; Its load

(defn random-request []
  {:id (random-uuid)
   :received-at (System/currentTimeMillis)
   :headers {"user-agent" (str "storefront/2." (rand-int 30))
             "x-customer" (str "customer-" (rand-int 1000000))}
   :params {:postcode (format "%05d" (rand-int 100000))
            :parcels (vec (repeatedly (inc (rand-int 3))
                                      (fn [] {:grams (+ 100 (rand-int 20000))})))}})

(defn serve
  "Passes batches of requests to `handler` until `seconds` have gone by."
  [handler seconds]
  (let [deadline (+ (System/nanoTime) (* seconds 1000000000))]
    (while (< (System/nanoTime) deadline)
      (run! handler (repeatedly 100 random-request))
      (Thread/sleep 10))))

(defn -main [& [mode seconds & more]]
  (let [seconds (some-> seconds parse-long)]
    (when-not (and (#{"healthy" "leak"} mode) (nat-int? seconds) (empty? more))
      (binding [*out* *err*]
        (println "usage: service.clj healthy|leak SECONDS"))
      (System/exit 2))
    (serve (make-handler {:audit? (= mode "leak")}) seconds)
    (println "served" (get @responses-by-status 200 0) "requests")))

(apply -main *command-line-args*)
