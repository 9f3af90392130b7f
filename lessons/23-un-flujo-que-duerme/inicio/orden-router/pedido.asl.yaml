# One execution for each order. Its data starts as the order: {"orden": …, "sku": …, "cp": …}.
# Una ejecución por orden. Sus datos empiezan siendo la orden: {"orden": …, "sku": …, "cp": …}.
StartAt: Apartar
States:
  Apartar:
    Type: Task
    Resource: direct:apartar
    TimeoutSeconds: 30
    ResultPath: $.apartado
    Next: Embarcar

  # TODO 1: between these two, sleep until the signal `pago`, for three days at most.
  #         Entre estos dos, duerme hasta la señal `pago`, tres días como máximo.

  Embarcar:
    Type: Task
    Resource: direct:embarcar
    TimeoutSeconds: 30
    ResultPath: $.embarque
    End: true

  # TODO 3: when the three days run out, release the goods: a Catch in the wait, and a state here.
  #         Si se acaban los tres días, libera la mercancía: un Catch en la espera, y un estado aquí.

  # TODO 4: when the carrier refuses the parcel, undo what was done, last thing first.
  #         Si la paquetería rechaza el paquete, deshaz lo hecho, empezando por lo último.
